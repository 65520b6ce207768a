import { isGeneric } from '../meaning/knowledge.ts';
import { statementsOf } from '../meaning/statements.ts';
import { isName, termsIn } from '../meaning/tokens.ts';

/** Words that ask for an attitude or a quality, which two agents would measure differently. */
const VAGUE = new Set(
  termsIn(`careful carefully care cautious caution mindful aware attention think thoughtful thoughtfully thorough
    thoroughly diligent good better best bad well nice nicely clean cleanly great quality proper properly appropriate appropriately
    reasonable sensible sensibly sense smart wise wisely correct correctly right safe safely secure robust efficient
    efficiently maintainable readable elegant simple helpful mistake bug sloppy messy professional`),
);

/** Words that name nothing in particular. */
const HOLLOW = new Set(
  termsIn(`thing stuff work job make take pay give follow handle practice standard common high very extra more much about
    around time edit way free coding`),
);

/** One telling word does not make an attitude testable: "be careful with the database". */
const ATTITUDES = new Set(termsIn('careful carefully care cautious caution mindful attention properly appropriately'));

/** Why a rule is too vague to follow, if its words alone show that. A rule that passes may still be vague. */
export function vaguenessOf(rule: string): string | undefined {
  const words = statementsOf(rule).flatMap((statement) => statement.words.filter(({ role }) => role === 'term'));
  if (words.some(({ term, quoted, mixedCase }) => quoted || mixedCase || isName(term.replaceAll('-', ''))))
    return undefined;
  const vague = words.filter(({ term }) => VAGUE.has(term));
  const telling = words.filter(({ term }) => !VAGUE.has(term) && !HOLLOW.has(term) && !isGeneric(term));
  const [first] = vague;
  if (!first) return words.length === 0 ? 'it names nothing to do or to avoid' : undefined;
  const allowed = vague.some(({ term }) => ATTITUDES.has(term)) ? 2 : 0;
  return telling.length <= allowed ? `"${first.word}" names no action that could be checked` : undefined;
}
