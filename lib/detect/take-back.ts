// Notices words that loosen or change a rule. What they mean is left to the agent, but for a plain lasting permission.
import { examples, phrases } from '../language/patterns.ts';
import { sentencesOf } from '../language/sentences.ts';
import { areRivals } from '../language/tools.ts';
import { touchedBy } from '../rules/brief/touches.ts';
import { type Meaning, meaningOf } from '../rules/meaning.ts';
import { triggersOf } from '../rules/triggers.ts';
import { permissionIn } from './permission.ts';

export type TakeBack = {
  /** The sentence, as typed. */
  text: string;
  /** `rule` speaks of a rule as such, and `switch` of a change of tools. */
  kind: 'rule' | 'switch' | 'loosening';
  /** What a lasting permission allows: "merge PRs". */
  permits?: string;
};

const FINE = '(fine|ok|okay|allowed|alright|acceptable|permitted)';
const MAY = "(you can|you may|you're allowed to|you are allowed to|you're free to|you are free to|feel free to)";
const RULE = '(rule|rules|ban|instinct|restriction)';
const WHEN = '(again|from now on|going forward|in future|in the future|for now|today|this session)';

const OF_A_RULE = phrases({
  name: 'a rule is taken back by name',
  pattern: `(forget|drop|remove|delete|scrap|ignore|lift|relax|loosen|suspend|retire|cancel|disable|change|undo|skip|get rid of|turn off) (the|that|my|this|your|our|about) ~ ${RULE}
    (rule|ban|restriction) … (no longer|anymore|any more|too strict|obsolete|outdated|is lifted)
    (forget|ignore|disregard|scratch|never mind|take back) what i (said|told you); changed my mind`,
  matches: examples(`forget the pnpm rule | drop that rule about force pushing | the npm ban no longer applies
    ignore what i said about mocks | i changed my mind about semicolons`),
  rejects: examples('add a lint rule for imports | do not forget the tests | follow the pnpm rule'),
});

const SWITCH = phrases({
  name: 'a change of tools',
  pattern: `(we|we've|i|i've|we're|project|repo|team) ~ (switched|switching|moved|migrated|migrating|went back|going back) ~ (to|from|off)
    (we|we've) ~ (dropped|ditched|replaced); we now use; (we use|we're using|we are using|we're on|we are on) ~ now
    we no longer use; we don't use ~ (anymore|any more)`,
  matches: examples(`we switched to bun | we've just migrated from jest to vitest | we ditched poetry | we now use yarn
    we're on bun now | we no longer use pnpm | we don't use pnpm anymore`),
  rejects: examples('switch to the main branch | the tab switched to dark mode | we use pnpm'),
});

const LOOSENING = phrases({
  name: 'something is allowed again',
  pattern: `(is|are) [actually|totally|perfectly] ${FINE} [here] (now|again|after all|from now on|going forward|for now|today|to use|for this session)
    (is|are) (now|actually) ${FINE}; actually … (is|are|it's) ${FINE}; (it's|it is) [now] ${FINE} to
    ${MAY} … ${WHEN}; ${MAY} use ~ now; (you can|you may) (now|always); (you're|you are) [now] allowed to
    (from now on|going forward|in future|in the future|for now|today|this session) ${MAY}
    you have [my] permission to; i don't mind; no longer (need|have) to; no longer (banned|forbidden|required)
    (don't need to|don't have to|no need to) … (anymore|any more)`,
  matches: examples(`actually npm is fine now | default exports are ok again | it's ok to push to main
    you can use npm again | for now you can skip the tests | you don't need to run the linter anymore
    you no longer have to sign commits | i don't mind emojis | you can use yarn now`),
  rejects: examples('the build is fine | you can merge it | you can commit now | npm is not allowed | ok now push'),
});

const UNASKED = / (?:without (?:asking|checking with)(?: me)?(?: first)?|(?:by )?yourself|on your own|again)\b/gi;
/** Bounds the time that a long paste can cost. */
const MOST_SENTENCES = 6;

/** The user's own sentences that may take a rule back. */
export function takeBacksIn(typed: string): TakeBack[] {
  const own = sentencesOf(typed).filter(({ pasted, attributed, question }) => !pasted && !attributed && !question);
  const found = own.flatMap((sentence): TakeBack[] => {
    const { text, plain } = sentence;
    const { permits, restricts } = permissionIn(sentence);
    if (restricts) return [];
    if (permits) return [{ text, kind: 'loosening', permits }];
    if (OF_A_RULE.test(plain)) return [{ text, kind: 'rule' }];
    if (SWITCH.test(plain)) return [{ text, kind: 'switch' }];
    return LOOSENING.test(plain) ? [{ text, kind: 'loosening' }] : [];
  });
  return found.slice(0, MOST_SENTENCES);
}

/** A test of whether the sentence names a rule's subject or, in a change of tools, a rival of its tool. */
export function concerns({ text, kind }: TakeBack): (rule: string) => boolean {
  const touches = touchedBy({ text });
  const { terms } = meaningOf(text);
  return (rule) => {
    if (touches({ trigger_patterns: triggersOf(rule), anti_patterns: [] })) return true;
    const meaning = meaningOf(rule);
    if (kind === 'switch') return terms.some((term) => meaning.terms.some((own) => areRivals(term, own, 'exclusive')));
    if (kind === 'rule') return meaning.terms.some((term) => terms.includes(term));
    return [meaning.bans, meaning.wants].some(
      (side) => side.terms.length > 0 && side.terms.every((term) => terms.includes(term)),
    );
  };
}

/** Whether a permission allows all that a rule bans, on no condition, and the rule says nothing else. */
export function liftsWhole(permits: string, rule: string): boolean {
  const banOf = (text: string): Meaning => meaningOf(text.replace(UNASKED, ''));
  const [allowed, banned] = [banOf(`Never ${permits}`), banOf(rule)];
  if (banned.compound || banned.bans.terms.length === 0) return false;
  // "Use pnpm, not npm" is a ban on npm, with what to do in its place.
  const replacement = banned.chooses ? banned.wants.terms : [];
  const subjectOf = ({ terms, bans }: Meaning, leftOut: string[] = []): string =>
    JSON.stringify([terms.filter((term) => !leftOut.includes(term)), bans.verbs.filter((verb) => verb !== 'use')]);
  return subjectOf(allowed) === subjectOf(banned, replacement);
}
