import type { Fact } from './fact.ts';
import { describeTexts, readText, textFlaw } from './text.ts';

export const input: Fact<'input'> = {
  moments: ['tool'],

  read(items, { call }, situation, { part }) {
    if (call?.kind !== 'other') return undefined;
    const match = readText(items, textOf(call.input), situation);
    if (!match?.holds) return match && { holds: false, detail: `its input lacks ${describeTexts(items)}` };
    const subject = match.found && part !== 'require' ? { kind: 'text' as const, text: match.found } : undefined;
    return { holds: true, detail: match.shown && `with ${match.shown} in its input`, subject };
  },

  describe: describeTexts,
  flaw: textFlaw,
};

/** Each value by itself, as `key: value` and as JSON, since a guard may be written for any of these. */
function textOf(fields: Record<string, unknown>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return [text, `${key}: ${text}`];
  });
  return [...lines, JSON.stringify(fields)].join('\n');
}
