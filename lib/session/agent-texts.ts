// Our own words to the agent about recording rules. A nudge holds none of the prompt, which may be hostile or secret.
import type { Mentioned } from '../guards/mention.ts';
import { clip } from '../rules/body.ts';

/** Given at every session start, since no pattern notices every rule. */
export const STANDING_LINE =
  'Instincts: when the user gives you a lasting rule, in any words, record it with the enforce skill.';

/** What the agent is asked when a prompt may hold a rule. After the verdict `rule`, it is about a second one. */
export function nudgeFor(verdict: string, recordTool?: string): string {
  const rule = verdict === 'rule' ? 'another rule' : 'a rule';
  const what = verdict === 'correction' ? 'correction is meant to hold' : `message sets ${rule} for you that holds`;
  const how = recordTool ? `call ${recordTool}` : "run instincts add '<rule>' --quote '<a few of the user's words>'";
  return (
    `Instincts: only if this ${what} beyond this task, record it: by the enforce skill if code could check it, ` +
    `else ${how}. Otherwise ignore this and don't mention it.`
  );
}

const POINTERS = {
  all: ' It has no guard: if code could check it, add one with the enforce skill.',
  part: ' Only part of it is guarded: if code could check the rest, use the enforce skill.',
};

/** For a rule that the hook recorded. `unguarded` is how much of it the hook could not guard. */
export function savedLine(quoted: string, unguarded?: keyof typeof POINTERS): string {
  return (
    `Instincts saved the user's rule for this and later sessions: ${quoted} Follow it and acknowledge it in one ` +
    `sentence. You need not save it elsewhere, unless asked.${unguarded ? POINTERS[unguarded] : ''}`
  );
}

/** For a prompt that may loosen or change these rules. */
export function takeBackPointer(rules: Mentioned[]): string {
  return (
    `Instincts: only if the user is taking back or changing ${rules.map(({ id, text }) => `"${clip(text, 200)}" (${id})`).join(' or ')}, run instincts forget <id>, ` +
    "edit <id> '<new rule>', or suspend <id> for this session only. They will be asked. Record no permission as a rule."
  );
}
