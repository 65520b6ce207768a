import { areRivals, isEnglish, TOOL_GROUPS } from '../../language/tools.ts';
import { termsIn } from './tokens.ts';
import { GENERIC, IMPLIED, REMEDIES, RIVAL_STYLES } from './vocabulary.ts';

type Tables = {
  generic: Set<string>;
  /** Each tool's name by its term. */
  tools: Map<string, string>;
  implied: Map<string, string[]>;
  remedies: Map<string, string[]>;
  styles: Map<string, number[]>;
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
  return isTool(term) || lookUps().styles.has(term);
}

/** Whether choosing the tool or style of one term rules out that of the other. */
export function excludeEachOther(a: string, b: string): boolean {
  const { tools, styles } = lookUps();
  const [one, other] = [tools.get(a), tools.get(b)];
  if (one && other) return areRivals(one, other, 'exclusive');
  return a !== b && (styles.get(a)?.some((group) => styles.get(b)?.includes(group)) ?? false);
}

function lookUps(): Tables {
  if (tables) return tables;
  const generic = new Set(termsIn(GENERIC));
  tables = { generic, tools: new Map(), implied: new Map(), remedies: new Map(), styles: new Map() };
  for (const { tools, purpose, implies = '' } of TOOL_GROUPS.filter(({ exclusive }) => exclusive)) {
    // In a rule, "make" and "find" are seldom the commands.
    const names = tools.filter((tool) => !purpose || !isEnglish(tool));
    for (const name of names) tables.tools.set(termsIn(name).join(), name);
    extend(tables.implied, names.join(' '), termsIn(implies));
  }
  for (const [group, { choices, job }] of RIVAL_STYLES.entries()) {
    extend(tables.styles, choices, [group]);
    extend(tables.implied, choices, termsIn(job));
  }
  for (const [terms, implied] of Object.entries(IMPLIED)) extend(tables.implied, terms, termsIn(implied));
  for (const [terms, remedy] of Object.entries(REMEDIES)) extend(tables.remedies, terms, termsIn(remedy));
  return tables;
}

function extend<T>(map: Map<string, T[]>, keys: string, values: T[]): void {
  for (const key of termsIn(keys)) map.set(key, [...(map.get(key) ?? []), ...values]);
}
