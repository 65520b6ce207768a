import { looseStem } from '../language/stem.ts';
import { excludeEachOther, isTool } from '../rules/meaning/knowledge.ts';
import { compileGuards } from './compile.ts';
import type { Guard } from './schema.ts';

/** Nearly every guard has one of these moments, so they say nothing of its subject. */
const GENERAL = ['run', 'edit', 'tool'];
const FILLER = ['the', 'and', 'not', 'use', 'for', 'run', 'never', 'alway', 'always'];

/**
 * Whether a guard names anything that the rule does, or a rival of its tool. Examples and advice do not count, because
 * they do not decide what is stopped.
 */
export function bearsOnRule(guard: Guard, rule: string): boolean {
  const said = [...wordsIn(rule), ...compileGuards(rule).flatMap(({ forbid, require }) => wordsIn([forbid, require]))];
  const checked = wordsIn([guard.forbid, guard.require]);
  const isAboutText = [...(guard.forbid ?? []), ...(guard.require ?? [])].every((test) => test.added ?? test.message);
  // A rule can only describe a sign such as an em dash.
  if (checked.length === 0 && isAboutText) return true;
  const named = [...checked, ...wordsIn([guard.when, guard.on.filter((moment) => !GENERAL.includes(moment))])];
  return named.some((word) => said.some((other) => isAlike(word, other) || excludeEachOther(word, other)));
}

function wordsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(wordsIn);
  const text = typeof value === 'string' ? value.replace(/\\[a-z]/gi, ' ').toLowerCase() : '';
  return (text.match(/[a-z]{2,}|\P{ASCII}(?<=\p{L})/gu) ?? []).filter((word) => !FILLER.includes(word));
}

function isAlike(one: string, other: string): boolean {
  // A tool's runner is named after it: npx, uvx, bunx.
  if (one.length > 2 && one.endsWith('x') && isTool(other) && other.startsWith(one.slice(0, -1))) return true;
  const [a, b] = [looseStem(one), looseStem(other)];
  return a === b || (Math.min(a.length, b.length) >= 4 && (a.startsWith(b) || b.startsWith(a)));
}
