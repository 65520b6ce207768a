import { looseStem } from '../language/stem.ts';
import { LIMITS } from './limits.ts';
import { excludeEachOther, impliedBy, isGeneric, isTool } from './meaning/knowledge.ts';
import { inNormalForm } from './meaning/normal-form.ts';
import { type Statement, statementsOf } from './meaning/statements.ts';
import { isName } from './meaning/tokens.ts';

export type Support = 'yes' | 'reversed' | 'unrelated';

/** A term with the way it points: 1 asked for, -1 forbidden, 0 only a circumstance. */
type Point = {
  term: string;
  root: string;
  way: number;
  isName: boolean;
  isPlace: boolean;
  isListed: boolean;
  waivesConsent: boolean;
};

/** Whether the user's clause bears on a rule that the agent worded, perhaps more generally, and points the same way. */
export function supports(clause: string, rule: string): Support {
  const parts = inNormalForm(statementsOf(rule)).flatMap(splitAtAnd).map(pointsOf);
  const claimed = parts.flat();
  const statements = inNormalForm(statementsOf(clause.slice(0, LIMITS.ruleChars)));
  const spoken = statements.map((statement, at) =>
    isRemark(statement, statements[at - 1]) ? pointsOf(statement).map(asCircumstance) : pointsOf(statement),
  );
  const said = spoken.flat();
  const relevant = spoken.filter((points) => points.some((point) => mentions(claimed, point))).flat();
  const shared = claimed.filter((point) => mentions(said, point));
  if (picksRival(said, claimed)) return 'reversed';
  if (shared.length === 0 || !bearsOn(relevant, claimed, shared) || addsAnotherRule(said, parts)) return 'unrelated';
  return pointsSameWay(withoutFrame(spoken, claimed), shared) ? 'yes' : 'reversed';
}

function splitAtAnd(statement: Statement): Statement[] {
  const { words } = statement;
  const at = words.findIndex((word, index) => word.listed && words[index - 1]?.listed);
  return at < 0 ? [statement] : [words.slice(0, at), words.slice(at)].map((part) => ({ ...statement, words: part }));
}

/** In "use jq, grep is too slow" the second half says something about grep, and does not ask for it. */
function isRemark(statement: Statement, previous: Statement | undefined): boolean {
  if (!previous?.choice || previous.ban || statement.ban || statement.begun || statement.added) return false;
  const [subject, ...rest] = pointsOf(statement);
  return Boolean(subject?.isName) && rest.length > 0;
}

const asCircumstance = (point: Point): Point => ({ ...point, way: 0 });

/**
 * "Don't log with print" bears out "log with the logger, not print". Once a ban has met what the rule forbids, its other
 * ordinary words only frame the choice. A name or an item of a list is forbidden in its own right.
 */
function withoutFrame(spoken: Point[][], claimed: Point[]): Point[] {
  const forbidden = claimed.filter(({ way }) => way < 0);
  return spoken.flatMap((points) => {
    const isMet = points.some((point) => point.way < 0 && mentions(forbidden, point));
    const isFrame = (point: Point): boolean => isMet && !point.isName && !point.isListed && !mentions(forbidden, point);
    return points.map((point) => (isFrame(point) ? asCircumstance(point) : point));
  });
}

function pointsOf({ ban, words }: Statement): Point[] {
  const terms = words.filter(({ role }) => role === 'term');
  const telling = terms.filter(({ term }) => !isGeneric(term));
  return (telling.length > 0 ? telling : terms).map(({ term, slot, quoted, mixedCase, listed }) => ({
    term,
    // Here a loose match is wanted: "deploy" bears on "deployments".
    root: isName(term) ? term : looseStem(term),
    way: slot !== 'head' && slot !== 'place' ? 0 : ban ? -1 : 1,
    isName: isName(term.replace(/(?<=.)-/g, '')) || isTool(term) || quoted !== undefined || mixedCase === true,
    isPlace: slot === 'place',
    isListed: listed === true,
    waivesConsent: term === 'ask' && slot === 'unless' && !ban,
  }));
}

function mentions(points: Point[], point: Point): boolean {
  return points.some((other) => match(other, point) || impliedBy(other.term).includes(point.term));
}

/** A file is matched by its name or folder too: "TODO" and "TODO.md", "src/gen/a.ts" and "src/gen". */
function match(a: Point, b: Point): boolean {
  const isPart = (part: string, whole: string): boolean =>
    part.length > 2 && (whole.startsWith(`${part}/`) || whole.endsWith(`/${part}`) || whole === `${part}.md`);
  return a.root === b.root || isPart(a.term, b.term) || isPart(b.term, a.term);
}

/** The user chose pnpm and the rule chooses yarn. */
function picksRival(said: Point[], claimed: Point[]): boolean {
  const wanted = said.filter(({ way }) => way > 0);
  const isRival = (point: Point): boolean => wanted.some(({ term }) => excludeEachOther(term, point.term));
  return claimed.some((point) => point.way > 0 && isRival(point) && !mentions(wanted, point));
}

function bearsOn(said: Point[], claimed: Point[], shared: Point[]): boolean {
  const echoed = said.filter((point) => mentions(claimed, point));
  const [ofRule, ofClause] = [shared.length / claimed.length, echoed.length / said.length];
  const namesOther = (points: Point[], found: Point[]): boolean =>
    points.some((point) => point.isName) && !found.some((point) => point.isName);
  if (namesOther(said, echoed) && namesOther(claimed, shared)) return false;
  // One word exchanged for another is a different rule: "push to main" does not bear out "commit to main".
  const isExchange = said.length === claimed.length && shared.length === claimed.length - 1 && said.length <= 2;
  if (isExchange) return false;
  if (claimed.some((point) => point.waivesConsent && !shared.includes(point))) return false;
  if (shared.some((point) => point.isName)) return ofRule >= 0.5 || (ofRule >= 0.15 && ofClause >= 0.3);
  if (shared.length >= 2) return ofRule >= 0.4 || (ofRule >= 0.2 && ofClause >= 0.5);
  // One ordinary word in common says little, unless it is all there is, or both forbid it.
  const bothForbid = [...shared, ...echoed].every(({ way }) => way < 0);
  return bothForbid
    ? ofRule >= 0.2 && ofClause >= 0.3
    : Math.min(ofRule, ofClause) >= 0.3 && Math.max(ofRule, ofClause) === 1;
}

/** A rule may add what to do instead, but not a further ban or order that the user never mentioned. */
function addsAnotherRule(said: Point[], parts: Point[][]): boolean {
  const wayOf = (part: Point[]): number => part.find(({ way }) => way !== 0)?.way ?? 0;
  const isMentioned = (part: Point[]): boolean => part.some((point) => mentions(said, point));
  const mentionedWays = parts.filter(isMentioned).map(wayOf);
  return parts.some((part) => part.length > 1 && !isMentioned(part) && mentionedWays.includes(wayOf(part)));
}

/** What is asked for or forbidden outweighs where: places decide only when nothing else does. */
function pointsSameWay(said: Point[], shared: Point[]): boolean {
  const scores = shared.map((point) => {
    const ways = said.filter((other) => match(other, point)).map(({ way }) => way * point.way);
    const agreement = ways.includes(1) ? 1 : Math.min(0, ...ways);
    // A tool or path turned round is never outweighed.
    return agreement * (point.isPlace ? 0.4 : 1) * (point.isName && agreement < 0 ? 3 : 1);
  });
  const total = scores.reduce((sum, score) => sum + score, 0);
  return total > 0 || scores.every((score) => score === 0);
}
