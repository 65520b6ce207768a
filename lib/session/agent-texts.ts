// Our own words to the agent about recording rules. None holds any of the prompt, which may be hostile or secret.

/** Given at every session start, since no pattern notices every rule. */
export const STANDING_LINE =
  'Instincts: when the user gives you a lasting rule, in any words, record it with the enforce skill.';

/** What the agent is asked when a prompt may hold a rule. After the verdict `rule`, it is about a second one. */
export function nudgeFor(verdict: string): string {
  const rule = verdict === 'rule' ? 'another rule' : 'a rule';
  const what = verdict === 'correction' ? 'correction is meant to hold' : `message sets ${rule} for you that holds`;
  return (
    `Instincts: only if this ${what} beyond this task, record it: by the enforce skill if code could check it, ` +
    "else run instincts add '<rule>' --quote '<a few of the user's words>'. Otherwise ignore this and don't mention it."
  );
}

/** For a rule that the hook recorded, but could guard only in part or not at all. */
export function guardPointer(isPartlyGuarded: boolean): string {
  return isPartlyGuarded
    ? 'Only part of it is guarded: if code could check the rest, use the enforce skill.'
    : 'It has no guard: if code could check it, use the enforce skill.';
}
