// The rules as the agent reads them.
import type { Instinct, Scope } from '../schema.ts';

export type Briefed = { id: string; text: string; scope: Scope; confidence: number; instinct: Instinct };

export type Brief<T> = { text: string; included: T[]; leftOut: T[] };

const OPENING =
  'Instincts, rules in force here. Follow them unless the user says otherwise. They replace any earlier list.';
const UNCONFIRMED = 'Those marked (instinct) are not yet confirmed: mention one the first time you apply it.';
const SCOPE_ORDER: Scope[] = ['project', 'team', 'global'];

/** The most important rules that fit in `budget` characters. Empty if there are none. */
export function briefOf<T extends Briefed>(rules: T[], budget: number): Brief<T> {
  const brief: Brief<T> = { text: '', included: [], leftOut: [] };
  if (rules.length === 0) return brief;
  const opening = rules.some(isUnconfirmed) ? `${OPENING} ${UNCONFIRMED}` : OPENING;
  const needed = rules.reduce((length, rule) => length + lineOf(rule).length + 1, opening.length);
  let room = budget - opening.length - (needed > budget ? leftOutLine(rules.length).length + 1 : 0);
  for (const rule of rules.toSorted(byImportance)) {
    const length = lineOf(rule).length + 1;
    (length <= room ? brief.included : brief.leftOut).push(rule);
    if (length <= room) room -= length;
  }
  const ending = brief.leftOut.length > 0 ? [leftOutLine(brief.leftOut.length)] : [];
  return { ...brief, text: [opening, ...brief.included.map(lineOf), ...ending].join('\n') };
}

export function lineOf(rule: Briefed): string {
  const label = rule.scope === 'team' ? ' (team)' : isUnconfirmed(rule) ? ' (instinct)' : '';
  return `- ${rule.text}${label}`;
}

/** What a person said before what was inferred, then the surest, the narrowest and the newest. */
function byImportance(a: Briefed, b: Briefed): number {
  return (
    Number(isUnconfirmed(a)) - Number(isUnconfirmed(b)) ||
    // A repository's rules cannot crowd out the user's own.
    Number(a.scope === 'team') - Number(b.scope === 'team') ||
    // The stored value, so that the order does not shift from day to day.
    b.instinct.confidence - a.instinct.confidence ||
    SCOPE_ORDER.indexOf(a.scope) - SCOPE_ORDER.indexOf(b.scope) ||
    Date.parse(b.instinct.created_at) - Date.parse(a.instinct.created_at) ||
    (a.id < b.id ? -1 : 1)
  );
}

function isUnconfirmed({ scope, instinct }: Briefed): boolean {
  return scope !== 'team' && instinct.status !== 'memory';
}

function leftOutLine(count: number): string {
  return `${count} more left out; they arrive when relevant. \`instincts status\` lists all.`;
}
