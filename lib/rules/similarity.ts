import { excludeEachOther, isTool } from './meaning/knowledge.ts';
import type { Meaning, Side } from './meaning.ts';

/** `covers`: the first rule is the broader. `opposite` includes rival choices for one job. */
export type Relation = 'same' | 'opposite' | 'covers' | 'covered' | 'unrelated';

/** `similarity` is the share of words in common. Rules about different things can score high: merge on `relation`. */
export type Comparison = { relation: Relation; similarity: number };

export const MERGES_ABOVE = 0.68;
const LIGHT_WORD = 0.15;
const CONSENT = 'unless:ask';

/** How two rules relate. In doubt they are unrelated: a wrong merge loses a rule, a missed one only repeats it. */
export function compare(a: Meaning, b: Meaning): Comparison {
  if (a.hash === b.hash) return { relation: 'same', similarity: 1 };
  const similarity = similarityOf(a, b);
  // Most rules have nothing in common, and one new rule meets thousands.
  if (similarity === 0) return { relation: areRivalChoices(a, b) ? 'opposite' : 'unrelated', similarity };
  const relation = relationOf(a, b, similarity);
  const differ = relation !== 'unrelated' && (spellDifferently(a, b) || orderDifferently(a, b));
  return { relation: differ ? 'unrelated' : relation, similarity };
}

function relationOf(a: Meaning, b: Meaning, similarity: number): Relation {
  if (similarity > MERGES_ABOVE && saySame(a, b)) return 'same';
  if (reverse(a, b) || areRivalChoices(a, b)) return 'opposite';
  if (covers(a, b)) return 'covers';
  return covers(b, a) ? 'covered' : 'unrelated';
}

function similarityOf(a: Meaning, b: Meaning): number {
  const shared = countShared(a.terms, b.terms);
  if (shared === 0) return 0;
  const unshared = a.terms.length + b.terms.length - 2 * shared;
  // A rejected rival adds little: "use pnpm" already rules out npm.
  const rivals = without(rejectedRivals(a), b.terms).length + without(rejectedRivals(b), a.terms).length;
  const light = rivals + a.light.length + b.light.length - 2 * countShared(a.light, b.light);
  return shared / (shared + unshared - rivals + light * LIGHT_WORD);
}

function saySame(a: Meaning, b: Meaning): boolean {
  const bansAgree = agree(a.bans, b.bans) || onlyAddsRivals(a, b) || onlyAddsRivals(b, a);
  return bansAgree && agree(a.wants, b.wants) && agree(a.conditions, b.conditions);
}

function onlyAddsRivals(a: Meaning, b: Meaning): boolean {
  return b.bans.terms.length === 0 && rejectedRivals(a).length === a.bans.terms.length;
}

/** One forbids just what the other asks for, in the same place and on the same conditions. */
function reverse(a: Meaning, b: Meaning): boolean {
  const isSimple = !a.compound && !b.compound;
  return (swapSides(a, b) || (isSimple && (forbids(a, b) || forbids(b, a)))) && shareConditions(a, b);
}

function forbids(a: Meaning, b: Meaning): boolean {
  if (a.bans.terms.length === 0 || !within(a.bans.terms, b.wants.terms)) return false;
  const placesOfChoice = a.bans.terms.some((term) => a.places.includes(term)) ? [] : a.places;
  const banned = [...new Set([...a.bans.terms, ...(a.chooses ? placesOfChoice : [])])].sort();
  const isNarrowed = !a.chooses && a.wants.terms.length > 0 && placesOfChoice.length > 0;
  return !isNarrowed && agree({ ...a.bans, terms: banned }, b.wants);
}

/** "Commit to a branch, not main" and "commit to main, not a branch". */
function swapSides(a: Meaning, b: Meaning): boolean {
  const turned = (x: Meaning, y: Meaning): boolean =>
    x.bans.terms.length > 0 && within(x.bans.terms, y.wants.terms) && !within(x.bans.terms, y.bans.terms);
  return turned(a, b) && turned(b, a) && equal(a.terms, b.terms);
}

function areRivalChoices(a: Meaning, b: Meaning): boolean {
  if (a.compound || b.compound || a.wants.terms.length !== b.wants.terms.length) return false;
  const [ours, theirs] = [without(a.wants.terms, b.wants.terms), without(b.wants.terms, a.wants.terms)];
  if (ours.length !== 1 || !excludeEachOther(ours[0] ?? '', theirs[0] ?? '')) return false;
  const picks = (rule: Meaning, choice = ''): boolean =>
    (rule.chooses || rule.wants.terms.length === 1 || rule.places.includes(choice)) &&
    rejectedRivals(rule).length === rule.bans.terms.length;
  const sameNouns = equal(a.wants.nouns, b.wants.nouns);
  return sameNouns && picks(a, ours[0]) && picks(b, theirs[0]) && shareConditions(a, b);
}

/** Everything `b` says, `a` says too: without `b`'s limits, or as one item of a list, or beside something else. */
function covers(a: Meaning, b: Meaning): boolean {
  const mayNarrow = (term: string): boolean => a.terms.includes(term) || b.places.includes(term) || /[/:]/.test(term);
  if (!b.terms.every(mayNarrow)) return false;
  const hasException = (rule: Meaning): boolean => rule.conditions.terms.some((term) => term.startsWith('unless:'));
  // A ban at all times covers one at some times. "Run the tests" does not cover "run the tests before pushing".
  const needsSameTime = b.wants.terms.length > 0 || hasException(a) || hasException(b);
  const coversTime = needsSameTime ? agree(a.conditions, b.conditions) : within(a.conditions.terms, b.conditions.terms);
  const ownLimits = without(a.places, [...b.terms, ...a.listed]).filter((term) => !isAbove(term, b.terms));
  return coversTime && ownLimits.length === 0 && coversSide(a, b, 'wants') && coversSide(a, b, 'bans');
}

function coversSide(a: Meaning, b: Meaning, side: 'wants' | 'bans'): boolean {
  const [broad, narrow] = [a[side].terms, b[side].terms];
  if (narrow.length === 0 || broad.length === 0) return narrow.length === 0;
  const extra = without(broad, narrow).filter((term) => !isAbove(term, narrow));
  const isOneItem = within(extra, a.listed) && narrow.some((term) => a.listed.includes(term));
  const narrowing = without(narrow, broad).filter((term) => !broad.some((folder) => isAbove(folder, [term])));
  // A ban or a choice of tool holds everywhere. Another order is not narrowed but extended: "run tests with coverage".
  const holdsEverywhere = extra.length === 0 && (side === 'bans' || (a.chooses && broad.every(isTool)));
  const isLimited = narrowing.length === 0 || (holdsEverywhere && within(narrowing, without(b.places, b.listed)));
  return (extra.length === 0 || isOneItem) && isLimited && lightWordsFit(a[side], b[side]);
}

function isAbove(folder: string, paths: string[]): boolean {
  return paths.some((path) => path.startsWith(`${folder}/`));
}

function spellDifferently(a: Meaning, b: Meaning): boolean {
  const spellings = (rule: Meaning, term: string): string[] =>
    rule.quoted.filter(([other]) => other === term).map(([, spelling]) => spelling.replace(/\W+$|^\.\//g, ''));
  return a.quoted.some(([term]) => {
    const theirs = spellings(b, term);
    return theirs.length > 0 && !spellings(a, term).some((spelling) => theirs.includes(spelling));
  });
}

function orderDifferently(a: Meaning, b: Meaning): boolean {
  const common = (phrase: string[], other: string[]): string[] => [...new Set(phrase)].filter((t) => other.includes(t));
  return a.phrases.some((ours) => b.phrases.some((theirs) => !equal(common(ours, theirs), common(theirs, ours))));
}

/** Needing consent or not is no obstacle: "never push unless I ask" is reversed by "always push". */
function shareConditions(a: Meaning, b: Meaning): boolean {
  const apartFromConsent = ({ conditions }: Meaning): Side => ({
    ...conditions,
    terms: without(conditions.terms, [CONSENT]),
  });
  return agree(apartFromConsent(a), apartFromConsent(b));
}

function rejectedRivals({ wants, bans }: Meaning): string[] {
  return bans.terms.filter((banned) => wants.terms.some((wanted) => excludeEachOther(wanted, banned)));
}

function agree(a: Side, b: Side): boolean {
  return equal(a.terms, b.terms) && lightWordsFit(a, b);
}

function lightWordsFit(a: Side, b: Side): boolean {
  const nest = (left: string[], right: string[]): boolean =>
    left.length === 0 || right.length === 0 || equal(left, right);
  return nest(a.verbs, b.verbs) && nest(a.nouns, b.nouns);
}

function countShared(a: string[], b: string[]): number {
  let count = 0;
  for (const term of a) if (b.includes(term)) count++;
  return count;
}

function equal(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((term, index) => term === b[index]);
}

function within(part: string[], whole: string[]): boolean {
  return part.every((term) => whole.includes(term));
}

function without(terms: string[], others: string[]): string[] {
  return terms.filter((term) => !others.includes(term));
}
