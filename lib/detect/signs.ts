/** The phrases that make a sentence look like a rule. `hints.ts` weighs them. */
import { examples, phrases, regex } from '../language/patterns.ts';
import { namesTool } from '../language/tools.ts';

/** Tried on the two forms of a sentence that a `Span` holds. */
export type Sign = { test(plain: string, text: string): boolean };

/** "Always" or "never" as a demand, and not as a report: "is never called", "I never saw". */
export const DEMAND = phrases({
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

export const RECORD_REQUEST = phrases({
  name: 'request to record',
  pattern: `
    (add|create|make|write|update|record|as) … (rule|rules); rule (say*|that)
    <!(i|*n't|not|cant|dont|you|to|can) remember !(me); (memorize|memorise|keep in mind|bear in mind|don't forget|future reference)
    (make|take) [a] [mental] note !(of the|of any|of all|of which|of what|*ing|app|field|editor); keep (that|this) in mind; note (to self|for later); ^ note that we; (note|write|jot) (that|this|it) down; ^ [please] note (that|this) $
    (save|store|put|keep|add|write|note|record) [that|this|it] (in|to|into|as) [a|the|your|claude] (memory|memories) ($|,|:|-|that|to|please|file|never|always|we|i)
    (save|add|create|update) [a|the|your] (memory|memories) ($|,|:|-|that|to|about|with|so); ^ (memory|memo) :`,
  matches: examples(`
    add a rule | create two rules | make it a rule | write a rule | update the rules | record this rule | as a rule
    the rule says so | a rule that bans mocks | remember to lint | memorize this | memorise this | keep in mind
    bear in mind | don't forget | for future reference | make a note | take note | make a mental note | note to self
    keep that in mind | keep this in mind | note for later | note that we squash
    note that down | write this down | jot it down | please note this | save in memory | store this in memory: uv
    put that into your memory | keep it in memory that we squash | add to memories | write it to the memory file
    note in memory we squash | record as a memory | save a memory about it | update memory | create a memory that
    add memory: uv | memory: uv | memo: uv`),
  rejects: examples(`
    i remember it | i don't remember | i do not remember | do you remember | hard to remember | i can remember
    remember me | make a note editor | take note of the time | store the rows in memory | add a memory limit`),
});

/** A complaint says, backwards, what the rule is. */
export const COMPLAINT = phrases({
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
export const BAN = phrases({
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

export const TASTE = phrases({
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

export const CHOICE = phrases({
  name: 'choice of means',
  pattern: `
    (use|using|run|stick) * … (instead|rather than|not); instead of … use; ^ * not * $; (don't|do not|not to) use
    (only use|use only|stick to|stick with)`,
  matches: examples(`
    use uv instead | try using uv rather than pip | run vitest and not jest | stick with uv | instead of pip use uv
    uv not pip | don't use pip | do not use pip | try not to use pip | only use uv | use only uv | stick to uv`),
  rejects: ['use the new icon'],
});

export const PRACTICE = phrases({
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

/** States a fact and gives no order, yet the agent is meant to act on it from then on. */
export const HOUSE_FACT = phrases({
  name: 'how things are done here',
  pattern: `
    not (how|the way|what) (we|i|things|it's|it is|this) [*] (do|done|work*|write|name|use|handle|roll)
    (that's|that is|this is) (how|the way) we; around here; <(^|,|no|but) here [,] we !(go|are|have|can|see|need|should|want)
    <!(can|could|should|do|did|if|would|shall|what|how|why) we !(are|were|have|had|can|could|should|need|want|will|might|may|*ed) * ~ (here|in this repo|in this project|in this codebase) ($|,)
    <(^|,|no) in (this|our) ({project}|team) [,] (we|everything|all) !(have|need|want|can|should|are)
    (we|i) no longer (use|support|run); (we|i) (stopped|quit) using; our ({project}|team) (uses|prefers)`,
  matches: examples(`
    that's not how we do it | not the way i work | not what we use | not how things are done | not how it's done
    not how it is done | not how this repo works | not how we write tests | not how we name files
    not how we handle errors | not how we roll | that's how we test | that is the way we test | this is how we test
    around here it is tabs | here we squash | no here we rebase | but here, we rebase | we squash here
    we rebase in this repo, ok | in this repo we squash | no in our team everything is reviewed
    in this project, all dates are utc | we no longer use it | i no longer support it | we no longer run it
    we stopped using it | i quit using it | our team prefers tabs | our team uses tabs`),
  rejects: examples(`
    here we go | here we have a bug | what do we do here | can we log here | we need a test here | we stopped here
    in this repo we have a bug | not what i expected`),
});
/** Counts only beside the name of a tool: "we are on bun", unlike "we are on step two". */
const ON_A_TOOL = phrases({
  name: 'what the project runs on',
  pattern: `
    <!(if|when|once|since|whether) (we are|we're|i'm|i am|everything is) [all|now|still|not] (on|using|a|an)
    <(^|this|our|the|whole) ({project}) is [all|now|still|not] (on|using)
    <!(if|when|once|since|after|before) (we|we've|we have) [*] (switched|moved|migrated|dropped|ditched|replaced)
    {project} (runs on|runs with|is built|is managed); (this is|it's) (a|an|not a|not an) * [*] ({project}|shop)
    (our|the) (package manager|test runner|linter|formatter) [here] is`,
  matches: examples(`
    we are on bun | the project is using uv | we're all on uv | i'm on fish | i am using zsh | this repo is on yarn | everything is now on uv
    we're not on npm | we are still a yarn shop | we're an npm shop | we switched to bun | we've moved to uv
    we have already migrated to uv | we dropped jest | we ditched npm | we replaced jest | the repo runs on bun
    the repo runs with bun | the project is built with vite | the repo is managed by uv | this is a pnpm repo
    it's an npm project | this is not a yarn shop | it's not an npm repo | our package manager is uv
    the test runner here is vitest | our linter is ruff | the formatter is biome`),
  rejects: ['check if we are on bun', 'it broke after we moved to uv'],
});
/** The tool must come next: "we moved the file with git" says nothing of how things are done. */
const TOOL_WORDS = 3;
export const NAMES_PROJECT_TOOL: Sign = {
  test(plain, text) {
    const found = ON_A_TOOL.find(plain);
    if (!found) return false;
    const after = text.slice(found.end).trim().split(' ', TOOL_WORDS).join(' ');
    return namesTool(`${text.slice(found.start, found.end)} ${after}`.toLowerCase()) || VERSIONED.test(after);
  },
};
const VERSIONED = regex({
  name: 'name with a version',
  pattern: /^(?:to )?(?!step|phase|page|line|task|day|part|port|item|round|issue|pr)[a-z.]+ v?\d/i,
  matches: ['React 19', 'to tailwind v4'],
  rejects: ['step 2', 'phase 3', 'main'],
});

export const EVERY_CASE = phrases({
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

export const PLACE = phrases({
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

export const MANNER = phrases({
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

export const LATER = phrases({
  name: 'later occasion',
  pattern: '({future}|for future|anymore|any more); (ever|never|happen|do this|do that|do it) again',
  matches: examples(`
    ask next time | no mocks anymore | not any more | for future work | in the future | don't ever again
    never again | it must not happen again | don't do this again | don't do that again | don't do it again`),
  rejects: ['run it again'],
});
export const PRAISE = phrases({
  name: 'encouragement',
  pattern: '<!(i) (keep|continue) !(going|working) *ing; good (call|choice)',
  matches: ['keep testing first', 'continue using uv', 'good call', 'good choice'],
  rejects: ['i keep getting errors', 'keep going', 'continue working'],
});
/** A kind of thing that the agent makes, and what goes for it: "commits should be small", "tests go in spec/". */
export const NORM = phrases({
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
export const EXCLUSION = phrases({
  name: 'exclusion',
  pattern: '<(^|,) no !(need|idea|problem|worries|i|it|that|the) *; without (ask*|my|permission); unless',
  matches: examples(`
    no mocks | ok, no emojis | push without asking | merge without my review | deploy without permission
    unless it fails`),
  rejects: examples(`
    no need to | no idea why | no problem at all | no worries then | no i meant uv | no it fails | no that one
    no the other`),
});
export const TOLD_TO = phrases({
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
export const NAMES_MEANS = phrases({
  name: 'means to use',
  pattern: '<(^|,|please|just|should|must|to|should be|always|and) (use|using)',
  matches: examples(`
    use uv | ok, use uv | please use uv | just use uv | it should use uv | it must use uv | try to use uv
    it should be using uv | always use uv | and use uv`),
  rejects: ['they use uv'],
});
export const HABIT = phrases({
  name: 'habit of the team',
  pattern: '<(^|,|no) we (write|keep|name|put|run|deploy|do|follow|test|squash|rebase) !(not|have|need|it|this|*ing)',
  matches: examples(`
    we write tests first | no we keep types apart | fyi, we name files so | we put specs in docs | we run ruff
    we deploy with fly | we do tdd | we follow semver | we test with bats | we squash | we rebase`),
  rejects: ['can we run it', 'we do not know', 'we do have one', 'we do need it', 'we run it', 'we keep failing'],
});
export const DUTY = phrases({
  name: 'duty',
  pattern: '(must|make sure|be sure|ensure|follow); should !(we|i|it|this|that); (has|have|need|needs) to be',
  matches: examples(`
    it must pass | make sure it builds | be sure it builds | ensure it builds | follow the guide | tests should pass
    it has to be fast | they have to be fast | they need to be fast | it needs to be fast`),
  rejects: ['should we merge', 'should i merge', 'should it fail', 'should this fail', 'should that fail'],
});
export const KEYWORD = phrases({
  name: 'word of a rule',
  pattern: '(always|never|ever|only|rule|rules|.mdc|again) !(mind); , not',
  matches: examples(`
    it always fails | it never ends | did it ever pass | only tests | one rule | the rules | see style.mdc
    red again | uv, not pip`),
  rejects: ['never mind'],
});
