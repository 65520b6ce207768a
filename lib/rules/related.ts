import { isChoice } from './meaning/knowledge.ts';
import { isName } from './meaning/tokens.ts';
import type { Meaning } from './meaning.ts';
import { type Comparison, compare, MERGES_ABOVE } from './similarity.ts';

export type Match<T> = Comparison & { rule: T };

const NEIGHBOURS = 30;

/**
 * A look-up of the rules that are the same as a given one or its opposite, for matching many against many: only rules
 * with a subject in common are compared.
 */
export function twinsAmong<T extends { meaning: Meaning }>(rules: T[]): (meaning: Meaning) => Match<T>[] {
  const index = new Map<string, T[]>();
  for (const rule of rules) {
    for (const subject of subjectsOf(rule.meaning)) {
      if (!index.get(subject)?.push(rule)) index.set(subject, [rule]);
    }
  }
  return (meaning) =>
    [...new Set(subjectsOf(meaning).flatMap((subject) => index.get(subject) ?? []))]
      .map((rule) => ({ rule, ...compare(meaning, rule.meaning) }))
      .filter(({ relation }) => relation === 'same' || relation === 'opposite');
}

/** The rules that have words in common with this one, the most alike first. */
export function nearest<T extends { meaning: Meaning }>(rules: T[], meaning: Meaning): Match<T>[] {
  return rules
    .map((rule) => ({ rule, ...compare(meaning, rule.meaning) }))
    .filter(({ relation, similarity }) => similarity > 0 || relation !== 'unrelated')
    .sort((a, b) => b.similarity - a.similarity);
}

/**
 * Pairs that may be one rule: the same, one within the other, or alike in all but an ordinary word. Each rule meets only
 * a few others, those that share its rarest terms.
 */
export function nearPairs<T extends { meaning: Meaning }>(rules: T[]): (Match<T> & { other: T })[] {
  const holders = new Map<string, T[]>();
  for (const rule of rules) {
    for (const term of rule.meaning.terms) if (!holders.get(term)?.push(rule)) holders.set(term, [rule]);
  }
  return rules.flatMap((rule) => {
    const groups = rule.meaning.terms.map((term) => holders.get(term) ?? []).sort((a, b) => a.length - b.length);
    const others = new Set(groups.flatMap((group) => group.slice(0, NEIGHBOURS)).slice(0, NEIGHBOURS));
    others.delete(rule);
    const pairs = [...others].map((other) => ({ rule, other, ...compare(rule.meaning, other.meaning) }));
    return pairs.filter(({ relation, similarity, other }) =>
      relation === 'unrelated'
        ? similarity > MERGES_ABOVE && nameSame(rule.meaning, other.meaning)
        : relation !== 'opposite',
    );
  });
}

/** Rules about different paths, numbers or identifiers are different, however alike the rest is. */
function nameSame(a: Meaning, b: Meaning): boolean {
  return a.terms.filter(isName).join() === b.terms.filter(isName).join();
}

function subjectsOf(meaning: Meaning): string[] {
  const { hash, terms, wants, bans, places } = meaning;
  // A place alone is no subject: every rule for one folder would be compared with every other.
  const bannedThere = bans.terms.length > 0 ? [...new Set([...bans.terms, ...places])] : [];
  const sides = [terms, wants.terms, bans.terms, bannedThere];
  const withoutChoice = (side: string[]): string =>
    side
      .filter((term) => !isChoice(term))
      .sort()
      .join(' ');
  return [...new Set([hash, ...sides.filter((side) => side.length > 0).map(withoutChoice)])];
}
