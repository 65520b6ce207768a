/** A failure the user can act on. Its message says what is wrong and what to do, and is shown without a stack. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** Something unreadable that was skipped and left as it is. */
export type Problem = { file: string; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
