import { INSTRUCTION_FILE, LASTING, TASK_LIMIT, THIS_PROJECT } from '../language/markers.ts';
import { examples, type Phrases, phrases } from '../language/patterns.ts';
import type { Sentence } from '../language/sentences.ts';
import { ATTRIBUTION, HAZARD, topicOf } from '../language/topics.ts';
import { REBUKE } from './corrections.ts';
import { hasForeignCue, spacedWords } from './cues.ts';

/** A sentence with this much weight is worth a nudge. */
export const NUDGE_WEIGHT = 3;
const STRONG = 4;

/** "Always" or "never" as a demand, and not as a report: "is never called", "I never saw". */
const DEMAND = phrases({
  name: 'always or never as a demand',
  pattern: `
    <(^|,|and|but|so|also|please|just|to|we|you|i|should|must|shall|that|*ly) (always|never) !(mind|*ed|been|see|seen|saw|got|had|was|knew|thought|heard)
    (is|are) never !(*ed|*n|*t); <(*n't|dont|not|from|only) ever; (always|ever|permanently) $
    never (allowed|permitted|supposed) to`,
  matches: examples(`
    always lint | ok, never push | lint and always test | but never push | so always lint | also never push
    please always lint | just never push | try to always lint | we never squash | you always lint | i always rebase
    it should never log | it must never log | it shall never log | note that never logging is best
    really never push | mocks are never okay | this is never fine | don't ever push | do not ever push
    keep it from ever leaking | only ever rebase | use uv, always | no mocks ever | drop yarn permanently
    agents were never allowed to push | it was never permitted to push | it was never supposed to push`),
  rejects: examples(`
    the spinner never stops | never mind | it is never called | i never saw it | i never see it | never seen it
    never been there | i never got it | we never had it | it really never was | i never knew | i never thought so
    never heard of it`),
});

const RECORD_REQUEST = phrases({
  name: 'request to record',
  pattern: `
    (add|create|make|write|update|record|as) … (rule|rules); rule (say*|that)
    <!(i|*n't|not|cant|dont|you|to|can) remember !(me); (memorize|memorise|keep in mind|bear in mind|don't forget|future reference)`,
  matches: examples(`
    add a rule | create two rules | make it a rule | write a rule | update the rules | record this rule | as a rule
    the rule says so | a rule that bans mocks | remember to lint | memorize this | memorise this | keep in mind
    bear in mind | don't forget | for future reference`),
  rejects: examples(`
    i remember it | i don't remember | i do not remember | do you remember | hard to remember | i can remember
    remember me`),
});

/** A complaint says, backwards, what the rule is. */
const COMPLAINT = phrases({
  name: 'complaint',
  pattern: `
    why ~ (did|do|are|would|have|didn't|don't|aren't|haven't) (you|u) !(think|say|recommend|suggest)
    why are we [still] using; how many times
    you (keep|forgot|still|always|never|shouldn't|should not); (you're|you are|you were) [not] supposed
    you (missed|didn't|did not|ignored|skipped) … again
    (i|i've|i have) [already|just] (told|asked) you; (i|we) [already] (said|agreed)
    (didn't|doesn't) (i|we|your|that) … (say|tell|agree|suggest)`,
  matches: examples(`
    why did you push | why do u mock | why are you guessing | why would you skip it | why have you pushed
    why didn't you lint | why don't you test | why aren't you testing | why haven't you linted
    why are we still using npm | how many times | you keep pushing | you forgot the docs | you still use npm
    you always skip it | you never lint | you shouldn't push | you should not push | you're supposed to ask
    you are not supposed to push | you were supposed to ask | you missed the docs again | you didn't lint again
    you did not test again | you ignored it again | you skipped it again | i already told you | i've just asked you
    i have told you | i said uv | we already agreed | didn't i say uv | didn't we agree | doesn't your file tell you
    doesn't that suggest uv`),
  rejects: ['why do you think so', 'why did you say so', 'why do you recommend it', 'why do you suggest it'],
});

/** After "don't", these describe rather than forbid. */
const STATES = 'know|think|see|have|need|worry|understand|get|care|seem';
const BAN = phrases({
  name: 'sign of a ban',
  pattern: `
    <(^|,|{connective}|{politeness}|{interjection}|just|no|you) (don't|do not|avoid|no more) !(${STATES}|we|you|i)
    <!(so|if|that|when|why|sure|ensure) we (don't|do not) !(${STATES})
    <(^|,|{connective}|{politeness}|{interjection}|just|no|you) (stop|quit) *ing
    (shouldn't|should not|mustn't|must not|not allowed|banned|forbidden); to avoid *ing; not to (use|add|commit|push)
    off limits; under no circumstances; (ask|check with) me (before|first); (don't|do not) have permission to`,
  matches: examples(`
    don't push | ok, do not push | lint and don't push | but avoid mocks | so no more mocks | also don't push
    please don't push | just don't push | no don't push | you don't push here | ok don't push | we don't squash
    we do not squash | stop pushing | ugh, quit guessing | and stop mocking | but stop asking | so stop guessing
    also stop pushing | please stop pushing | just stop guessing | no stop pushing | can you stop pushing
    it shouldn't log | it should not log | it mustn't log | it must not log | mocks are not allowed | npm is banned
    sudo is forbidden | try to avoid mocking | try not to use npm | not to add mocks | not to commit it | not to push
    prod is off limits | under no circumstances | ask me before pushing | check with me first
    agents don't have permission to push | agents do not have permission to merge`),
  rejects: examples(`
    don't know why | don't think so | don't see it | don't have it | don't need it | don't worry | don't understand
    don't get it | don't care | don't seem to pass | don't we lint | don't you lint | so we don't leak
    if we don't pin it | check that we don't leak | when we don't pin | why we don't pin | make sure we don't leak
    ensure we don't leak`),
});

const TASTE = phrases({
  name: 'taste',
  pattern: `
    (i|we|i'd|we'd|i would) [*] (rather|hate|dislike); (prefer|my preference); (i|we) [*] {negation} (like|want)
    (like|want) to avoid; i like (to|my)`,
  matches: examples(`
    i hate mocks | we dislike mocks | i'd rather rebase | we'd much rather rebase | i would much rather rebase
    prefer small diffs | my preference is uv | i don't like mocks | we never want mocks | we'd like to avoid mocks
    we want to avoid mocks | i like to rebase | i like my diffs small`),
  rejects: ['i like the page'],
});

const CHOICE = phrases({
  name: 'choice of means',
  pattern: `
    (use|using|run|stick) * … (instead|rather than|not); instead of … use; ^ * not * $; (don't|do not|not to) use
    (only use|use only|stick to|stick with)`,
  matches: examples(`
    use uv instead | try using uv rather than pip | run vitest and not jest | stick with uv | instead of pip use uv
    uv not pip | don't use pip | do not use pip | try not to use pip | only use uv | use only uv | stick to uv`),
  rejects: ['use the new icon'],
});

const PRACTICE = phrases({
  name: 'practice of the team',
  pattern: `
    <!(can|could|should|do|did|if|would|shall|that|what|how) (we|we're) (only|use|using|don't use|don't do)
    {project} uses; convention*; our (standard|style|policy|workflow|pattern); as (per|specified)`,
  matches: examples(`
    we use uv | we're using uv | we only squash | we don't use mocks | we don't do that | this repo uses uv
    follow the conventions | our standard is uv | match our style | our policy is to squash | in our workflow
    follow our pattern | as per the guide | as specified`),
  rejects: examples(`
    can we use uv | could we use uv | should we use uv | do we use uv | did we use uv | if we use uv
    would we use uv | shall we use uv | the port that we use | what we use | how we use it`),
});

const EVERY_CASE = phrases({
  name: 'every case',
  pattern: `
    (everywhere|whenever|wherever|{recurrence}|in all cases|at all times|in general)
    (where|when|as much as) possible; (before|after) !(i|we|the|this|that) ~ (commit*|push*|merg*|pr|each|every)
    ^ [also|and|but] [,] (next time|in the future|in future) !(,|we|i|it|the)
    ^ (each|every|all) ~ (should|must|need*); ^ our … always; ^ when (you|*ing|i say)`,
  matches: examples(`
    use uv everywhere | whenever you push | wherever it fits | in all cases | at all times | in general | each time
    where possible | when possible | as much as possible | lint before committing | test before you push
    tag after merging | lint before a pr | test after each edit | test after every edit | also, next time ask
    and in the future ask | but in future ask | each module must have tests | every pr should link a ticket
    all routes need auth | our tests always run in ci | when you push, lint | when i say ship, push`),
  rejects: examples(`
    before i commit | before we push | after the merge | before this commit | after that push | next time we can
    next time i will | in future it may | in the future the api may`),
});

const PLACE = phrases({
  name: 'where things go',
  pattern: `
    (should|must) (go|be placed|be put|be stored|be kept|be created|be written) (in|under); (belong*|live) (in|under)`,
  matches: examples(`
    specs should go in docs | types must live under src | it should be placed in lib | it should be put in lib
    keys must be stored in vault | notes should be kept in docs | plans should be created in docs
    docs must be written in english | helpers belong in lib | it belongs under src | specs live in docs
    types live under src`),
  rejects: ['go in and fix it'],
});

const MANNER = phrases({
  name: 'manner of writing',
  pattern: `
    (respond|reply|answer|speak|talk|write|be) ~ in (english|*ese|*ian|spanish|french|german|korean|polish|dutch)
    conventional commit*; (keep|write|make) [the|your] commit messages; be [more] (concise|brief)`,
  matches: examples(`
    respond in english | reply in japanese | answer me in italian | speak in spanish | talk to me in french
    write comments in german | docs must be in korean | reply in polish | reply in dutch | use conventional commits
    keep commit messages short | write the commit messages well | make your commit messages short | be more concise
    be brief`),
  rejects: ['write it in rust'],
});

const LATER = phrases({
  name: 'later occasion',
  pattern: '({future}|for future|anymore|any more); (ever|never|happen|do this|do that|do it) again',
  matches: examples(`
    ask next time | no mocks anymore | not any more | for future work | in the future | don't ever again
    never again | it must not happen again | don't do this again | don't do that again | don't do it again`),
  rejects: ['run it again'],
});
const PRAISE = phrases({
  name: 'encouragement',
  pattern: '<!(i) (keep|continue) !(going|working) *ing; good (call|choice)',
  matches: ['keep testing first', 'continue using uv', 'good call', 'good choice'],
  rejects: ['i keep getting errors', 'keep going', 'continue working'],
});
/** A kind of thing that the agent makes, and what goes for it: "commits should be small", "tests go in spec/". */
const NORM = phrases({
  name: 'norm for a kind of work',
  pattern: `
    <(^|,|and|all|new|our) (commits|prs|tests|comments|docs|functions|files|imports|scripts|plans) (should|must|go|live|need to)
    (commit messages|branch names|pr titles) (should|must); supposed to; are required`,
  matches: examples(`
    commits should be small | ok, prs must link a ticket | and tests go in spec | all comments need to be short
    new docs live in the wiki | our functions should be pure | files must end in a newline | imports go first
    scripts go in bin | plans go in docs | the commit messages should be short | branch names must be short
    pr titles should be short | it is supposed to ask | reviews are required`),
  rejects: ['the tests should pass now'],
});
const EXCLUSION = phrases({
  name: 'exclusion',
  pattern: '<(^|,) no !(need|idea|problem|worries|i|it|that|the) *; without (ask*|my|permission); unless',
  matches: examples(`
    no mocks | ok, no emojis | push without asking | merge without my review | deploy without permission
    unless it fails`),
  rejects: examples(`
    no need to | no idea why | no problem at all | no worries then | no i meant uv | no it fails | no that one
    no the other`),
});
const TOLD_TO = phrases({
  name: 'duty of the agent',
  pattern: `
    you (should|must|need to|have to|gotta|can just|missed|didn't|did not); i (want|like) (my|all|every)
    (make sure|be sure|ensure) (you|to)`,
  matches: examples(`
    you should lint | you must ask | you need to test | you have to ask | you gotta lint | you can just push
    you missed one | you didn't lint | you did not test | i want my diffs small | i like all tests fast
    i want every pr linked | make sure you lint | be sure to test | ensure you lint`),
  rejects: ['you can see it'],
});
const NAMES_MEANS = phrases({
  name: 'means to use',
  pattern: '<(^|,|please|just|should|must|to|should be|always|and) (use|using)',
  matches: examples(`
    use uv | ok, use uv | please use uv | just use uv | it should use uv | it must use uv | try to use uv
    it should be using uv | always use uv | and use uv`),
  rejects: ['they use uv'],
});
const DUTY = phrases({
  name: 'duty',
  pattern: '(must|make sure|be sure|ensure|follow); should !(we|i|it|this|that); (has|have|need|needs) to be',
  matches: examples(`
    it must pass | make sure it builds | be sure it builds | ensure it builds | follow the guide | tests should pass
    it has to be fast | they have to be fast | they need to be fast | it needs to be fast`),
  rejects: ['should we merge', 'should i merge', 'should it fail', 'should this fail', 'should that fail'],
});
const KEYWORD = phrases({
  name: 'word of a rule',
  pattern: '(always|never|ever|only|rule|rules|.mdc|again) !(mind); , not',
  matches: examples(`
    it always fails | it never ends | did it ever pass | only tests | one rule | the rules | see style.mdc
    red again | uv, not pip`),
  rejects: ['never mind'],
});

/** Each of these says what the rule is. The stronger signs may only announce one, or complain that it was broken. */
const RULE_CONTENT = [BAN, TASTE, CHOICE, PRACTICE, EVERY_CASE, PLACE, MANNER];

/** Signs of a rule, by weight. At 3 one is enough unless it is about the product; below, it needs support. */
const HINTS: [weight: number, signs: Phrases[]][] = [
  [STRONG, [LASTING, DEMAND, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT, ATTRIBUTION]],
  [3, RULE_CONTENT],
  [2, [LATER, PRAISE, NORM, EXCLUSION, TOLD_TO, NAMES_MEANS]],
  [1, [DUTY, KEYWORD, THIS_PROJECT, HAZARD, REBUKE]],
];
const TOPIC_WEIGHTS = { work: 1, unknown: 0, product: -1 };
const LIMIT_WEIGHT = -2;
const QUESTION_WEIGHT = -1;

const ASKS_OPINION = phrases({
  name: 'request for an opinion',
  pattern: 'should (we|i); is it (better|ok|worth|a good); what (if|do you); do you think',
  matches: examples(`
    should we squash | should i rebase | is it better to squash | is it ok to push | is it worth it
    is it a good idea | what if we squash | what do you prefer | do you think so`),
  rejects: ['can you squash'],
});
/** The second kind states before it asks: "I don't want mocks, why are they here?" */
const ASKS_FOR = phrases({
  name: 'request in a question',
  pattern: '(can|could|would|will) (you|we); (please|make sure); ^ [i] {negation}',
  matches: examples(`
    can you lint? | could we squash? | would you ask? | will you ask? | lint first please? | make sure it builds?
    i don't want mocks, why these? | i never squash, why now? | don't push, ok?`),
  rejects: ['is it red?'],
});

/** How much a sentence looks like a lasting rule. */
export function weightOf(sentence: Sentence): number {
  const { text, plain, question } = sentence;
  let weight = hasForeignCue(spacedWords(plain)) ? STRONG : 0;
  for (const [each, signs] of HINTS) weight += each * signs.filter((sign) => sign.test(plain)).length;
  if (weight === 0) return 0;
  if (question && weight < STRONG && !impliesRule(sentence)) weight += QUESTION_WEIGHT;
  return weight + TOPIC_WEIGHTS[topicOf(plain, text)] + (TASK_LIMIT.test(plain) ? LIMIT_WEIGHT : 0);
}

/** Whether a sentence says what to do, whatever its grammar: "helpers belong in lib/shared". */
export function hasRuleContent({ plain }: Sentence): boolean {
  return hasForeignCue(spacedWords(plain)) || RULE_CONTENT.some((sign) => sign.test(plain));
}

/** Whether a question is a polite order, a complaint or a request to record, rather than a wish to know. */
export function impliesRule({ plain }: Sentence): boolean {
  const signs = [ASKS_FOR, LASTING, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT];
  return !ASKS_OPINION.test(plain) && signs.some((sign) => sign.test(plain));
}
