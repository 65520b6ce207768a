import { termsIn } from './tokens.ts';
import { GENERIC, IMPLIED, REMEDIES, RIVAL_STYLES, RIVAL_TOOLS } from './vocabulary.ts';

type Tables = {
  generic: Set<string>;
  tools: Set<string>;
  implied: Map<string, string[]>;
  remedies: Map<string, string[]>;
  groups: Map<string, number[]>;
};

let tables: Tables | undefined;

export function isGeneric(term: string): boolean {
  return lookUps().generic.has(term);
}

/** The terms that go without saying next to this one. */
export function impliedBy(term: string): string[] {
  return lookUps().implied.get(term) ?? [];
}

/** The terms for what one obviously does instead, when this one is forbidden. */
export function remediesFor(term: string): string[] {
  return lookUps().remedies.get(term) ?? [];
}

export function isTool(term: string): boolean {
  return lookUps().tools.has(term);
}

/** Whether this is one of several known tools or styles for one job. */
export function isChoice(term: string): boolean {
  return lookUps().groups.has(term);
}

export function areRivals(a: string, b: string): boolean {
  const { groups } = lookUps();
  return a !== b && (groups.get(a)?.some((group) => groups.get(b)?.includes(group)) ?? false);
}

function lookUps(): Tables {
  if (tables) return tables;
  const tools = new Set(RIVAL_TOOLS.flatMap(({ choices }) => termsIn(choices)));
  tables = { generic: new Set(termsIn(GENERIC)), tools, implied: new Map(), remedies: new Map(), groups: new Map() };
  for (const [group, { choices, job }] of [...RIVAL_TOOLS, ...RIVAL_STYLES].entries()) {
    extend(tables.groups, choices, [group]);
    extend(tables.implied, choices, termsIn(job));
  }
  for (const [terms, implied] of Object.entries(IMPLIED)) extend(tables.implied, terms, termsIn(implied));
  for (const [terms, remedy] of Object.entries(REMEDIES)) extend(tables.remedies, terms, termsIn(remedy));
  return tables;
}

function extend<T>(map: Map<string, T[]>, keys: string, values: T[]): void {
  for (const key of termsIn(keys)) map.set(key, [...(map.get(key) ?? []), ...values]);
}
