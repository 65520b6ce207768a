/** The answer to an event, in the same form whichever agent it goes to. */
export type Reply = {
  /** For the user. */
  notice?: string;
  forAgent?: string;
  /** There is no `allow`: it would skip the user's own permission prompt. `block` holds up the end of a turn. */
  decision?: { kind: 'deny' | 'ask' | 'block'; reason: string };
};

/** Joins the texts. The first decision counts. */
export function mergeReplies(replies: (Reply | undefined)[]): Reply {
  const joined = (part: 'notice' | 'forAgent'): string | undefined =>
    replies
      .map((reply) => reply?.[part])
      .filter(Boolean)
      .join('\n') || undefined;
  const decision = replies.find((reply) => reply?.decision)?.decision;
  return { notice: joined('notice'), forAgent: joined('forAgent'), decision };
}
