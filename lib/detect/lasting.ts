import type { Clause } from '../language/clauses.ts';
import { EVERY_PROJECT, THIS_PROJECT } from '../language/markers.ts';
import { examples, phrases, regex } from '../language/patterns.ts';
import { namesRivals, namesTool } from '../language/tools.ts';
import { HAZARD, isProductBehaviour, topicOf } from '../language/topics.ts';
import { type Facts, isPerennialBan, isRoutine } from './routines.ts';

const ABSOLUTE = phrases({
  name: 'always or never',
  pattern: '(always|never|ever)',
  matches: ['always lint', 'never push', "don't ever push"],
  rejects: ['lint first'],
});
const STRESSED = phrases({
  name: 'stressed order',
  pattern: '(no exceptions|under any circumstances); ever [again] $; , (always|every time|everytime) $',
  matches: examples(`
    use uv, no exceptions | don't push under any circumstances | no mocks ever again | lint, always
    lint, every time | lint, everytime`),
  rejects: ['it fails every time'],
});
const WHERE_POSSIBLE = phrases({
  name: 'where possible',
  pattern: '^ (use|avoid|prefer) … (as much as|wherever|whenever) (possible|we can|you can)',
  matches: ['use types as much as possible', 'avoid mocks wherever we can', 'prefer uv whenever you can'],
  rejects: ['finish as much as possible'],
});
const DONE_BY_AGENT = phrases({
  name: 'done by the agent',
  pattern: 'be [*ly] (committed|commited|pushed|checked in|edited|modified|updated|touched|read|run|rebased)',
  matches: examples(`
    be committed | be commited | be pushed | be checked in | be manually edited | be modified | be updated
    be touched | be read | be run | be rebased`),
  rejects: ['be shown'],
});
const OUTLAWED = phrases({
  name: 'outlawed',
  pattern: '(banned|forbidden|must not be commit*); off limits; never (ok|okay|acceptable)',
  matches: examples(`
    npm is banned | sudo is forbidden | .env must not be committed | prod is off limits | it is never ok
    it is never okay | it is never acceptable`),
  rejects: ['it is never shown'],
});
const MADE_BY_AGENT = phrases({
  name: 'made by the agent',
  pattern: '^ [*] [*] (commit|commits|pr|prs|pull request*|branch names|comments|docstrings|imports|tests|docs)',
  matches: examples(`
    a commit must build | commits must build | every pr must link | prs must link | pull requests must link
    branch names must be short | code comments must be short | docstrings must be short | imports must be sorted
    all new tests must pass | docs must be short`),
  rejects: ['prices must be rounded'],
});
const PACKAGE_MANAGER = phrases({
  name: 'package manager of the team',
  pattern:
    '^ * [*] (use|uses) [`] (npm|pnpm|yarn|bun|uv|poetry) [`] ($|for everything|for package*|for dependenc*|for this)',
  matches: examples(`
    we use npm | we use pnpm for everything | this repo uses yarn | we use bun for packages
    we use uv for dependencies | we use poetry for this project`),
  rejects: ['we use pnpm for the docs site'],
});
const EXCLUSIVELY = phrases({
  name: 'exclusively',
  pattern: '(here|only|for everything)',
  matches: ['we use uv here', 'we only use uv', 'we use uv for everything'],
  rejects: ['we use uv in ci'],
});
const OBLIGING = phrases({
  name: 'obligation to write down',
  pattern: '(should|must|only|before|prefer*); (has|have|need|needs) to; ^ ask',
  matches: examples(`
    tests should be fast | prs must link | only squash | lint before pushing | we prefer uv | it has to build
    they have to build | they need to build | it needs to build | ask first`),
  rejects: ['the api is in go'],
});
const UNIVERSAL = phrases({
  name: 'universal',
  pattern: '(always|never|ever|every|whenever); each time; ^ all',
  matches: examples(`
    always lint | never push | don't ever push | lint every file | whenever you push | each time you push
    all prs link a ticket`),
  rejects: ['lint all of it'],
});
/** What the agent writes in every task, named as a kind. */
const KIND_OF_WRITING = phrases({
  name: 'kind of writing',
  pattern:
    '^ [all] [the|our] (commit messages|commit titles|pr titles|pr descriptions|branch names|code comments|docstrings)',
  matches: examples(`
    commit messages must be short | all commit titles must be short | the pr titles must be short
    our pr descriptions must be short | branch names must be short | code comments must be short
    docstrings must be short`),
  rejects: ['error messages must be short'],
});
/** "Use curl, not wget, in the install script" asks for one edit. */
const ONE_PLACE = phrases({
  name: 'one place in the code',
  pattern: `
    (in|inside|from|for) (the|this|that) [*] [*] (script|workflow|action|job|hook|function|method|handler|loop|block|query|example|dockerfile)
    (in|from) the * code $; there $`,
  matches: examples(`
    in the install script | inside this workflow | from that action | for the deploy job | in the hook
    in this function | in that method | in the handler | inside the loop | in this block | in the query
    in the example | in the dockerfile | in the retry code | from the auth code | use curl there`),
  rejects: ['in scripts', 'in the tests'],
});
/** A rule is about a kind of thing. "The cache" or "a thumbnail" is one part of the program being built. */
const ONE_THING = phrases({
  name: 'one thing',
  pattern: '(the|a|an)',
  matches: ['clear the cache', 'show a thumbnail', 'send an email'],
  rejects: ['write tests'],
});
const AS_FIRST_STEP = phrases({
  name: 'first step',
  pattern: 'first $; before (editing|writing|coding|starting|changing|implementing|answering)',
  matches: examples(`
    read the file first | plan before editing | plan before writing | plan before coding | plan before starting
    ask before changing it | plan before implementing | check before answering`),
  rejects: ['save before closing'],
});
const PROGRAM_STATE = phrases({
  name: 'state of a program',
  pattern: '(if|when) (the|it|there|a|no)',
  matches: ['if the token expired', 'when it fails', 'if there is none', 'when a user joins', 'if no row matches'],
  rejects: ['if you are unsure'],
});
/** Nobody asks these of a program. */
const CONDUCT = phrases({
  name: 'conduct',
  pattern:
    '^ * (think|assume|guess|explain|verify|double|follow|prefer|lie|claim|apologi*|answer|reply|respond|speak|plan|consult|touch|edit|mock)',
  matches: examples(`
    always think first | never assume | never guess | always explain why | always verify | always double check
    always follow the guide | always prefer uv | never lie | never claim success | never apologize
    always answer briefly | always reply briefly | always respond briefly | always speak plainly | always plan first
    always consult the docs | never touch prod | never edit dist | never mock the db`),
  rejects: ['always show the sidebar'],
});
const PRONOUN_FIRST = phrases({
  name: 'pronoun as subject',
  pattern: '^ (i|it|we|there|that|this|they|what|how)',
  matches: examples(`
    i will review | it runs nightly | we have ci | there is a bot | that is automatic | this is automatic
    they review | what happens | how it runs`),
  rejects: ['tabs only'],
});
const DESCRIPTION = phrases({
  name: 'description',
  pattern: '^ (the|a|an|our|my); (is|are|was|will)',
  matches: examples(`
    the bot merges | a bot merges | an agent merges | our bot merges | my bot merges | ci is required
    builds are nightly | it was moved | sam will review`),
  rejects: ['tabs only'],
});
/** "If the token has expired, always…" is a branch of the program, unlike "if you…" and "when testing…". */
const BRANCH = phrases({
  name: 'branch of a program',
  pattern: '^ (if|when) !(you|i|we|*ing)',
  matches: ['if the token expired', 'when it fails'],
  rejects: ['if you push', 'when i ask', 'when we release', 'when testing'],
});
const CHOICE = regex({
  name: 'this and not that',
  pattern: /^(.+?),? (?:and |but )?(?:not|never|instead of|rather than|over) (.+)$/,
  matches: ['uv, not pip', 'uv never pip', 'uv instead of pip', 'uv rather than pip', 'uv over pip'],
  rejects: ['use uv'],
});
/** A choice with the rejected tool first: "don't use npm, use pnpm". */
const REPLACEMENT = regex({
  name: 'not that but this',
  pattern: /^(.*?(?:use|using|run|running|instead of) .+?) (?:uses?|run|it'?s) (.+)$/,
  matches: [
    "don't use npm, use pnpm",
    "stop using pip, it's uv",
    'stop running jest, run vitest',
    'never run pip, use uv',
    'instead of pip use uv',
  ],
  rejects: ["don't use npm"],
});
const CHOOSING_VERBS = new Set(['use', 'prefer', 'stick', 'run', 'install', 'search', 'indent']);

/** The grounds on which the hook may record a rule by itself. Any one is enough. */
const GROUNDS: ((facts: Facts) => boolean)[] = [
  isDeclaredLasting,
  isToBeWrittenDown,
  isForNextTime,
  isAbsolute,
  isForWholeProject,
  choosesTool,
  isGeneralPreference,
  isTeamPractice,
  isNormOfTheWork,
  isRoutine,
  isPerennialBan,
];

/** Whether a clause, in the user's own voice and not limited to the task, is surely a lasting rule for the agent. */
export function isLasting({ marker, order, condition, typed }: Clause, standsAlone: boolean): boolean {
  if (order.form === 'remark' && !marker) return false;
  // "Remove the flag and always run the migration" says what the changed program does.
  if (typed.plain.startsWith(' and always ') && !marker && !order.personal && !order.plain.includes(' before '))
    return false;
  const words = `${condition ? `${condition.text} ` : ''}${order.text}`.toLowerCase();
  const topic = topicOf(`${order.plain} ${condition?.plain ?? ''}`, words, order.verb);
  const isBranch = BRANCH.test(condition?.plain ?? '');
  const facts = { ...order, marker, words, topic, standsAlone: standsAlone && !isBranch };
  // "From now on, validate user input" is for the agent, whatever it is about. "From now on, show prices" is not.
  if (topic === 'product')
    return marker === 'lasting' && order.form !== 'remark' && order.form !== 'norm' && !isProductBehaviour(order);
  return GROUNDS.some((holds) => holds(facts));
}

/** "X, not Y" in any of its wordings. */
export function isChoice(words: string): boolean {
  return CHOICE.test(words);
}

/** "From now on…", "New rule: …". Anything but a description of how things will be. */
function isDeclaredLasting({ marker, form, plain, topic }: Facts): boolean {
  if (marker !== 'lasting') return false;
  if (form !== 'remark' && form !== 'norm') return true;
  if (PRONOUN_FIRST.test(plain)) return false;
  return (topic === 'work' && form === 'norm') || !DESCRIPTION.test(plain);
}

/** "Add to CLAUDE.md that…", when what follows is an obligation and not a fact about the project. */
function isToBeWrittenDown({ marker, form, verb, negative, words, topic }: Facts): boolean {
  if (marker !== 'record') return false;
  if (form === 'remark') return topic === 'work' && UNIVERSAL.test(words);
  return negative || UNIVERSAL.test(words) || OBLIGING.test(words) || (verb === 'use' && namesTool(words));
}

/** "Next time…", "Remember: …". */
function isForNextTime({ marker, form, proposed, negative, topic, words }: Facts): boolean {
  const isFirm = negative || (topic === 'work' && form !== 'norm') || ABSOLUTE.test(words) || isChoice(words);
  return marker === 'reminder' && form !== 'remark' && !proposed && isFirm;
}

/** "Always…", "Never…", "…, ever". */
function isAbsolute({ form, plain, proposed, personal, topic, standsAlone }: Facts): boolean {
  if (form !== 'absolute') return (form === 'plain' || form === 'none of') && !proposed && STRESSED.test(plain);
  if (ONE_PLACE.test(plain)) return false;
  if (personal) return true;
  if (CONDUCT.test(plain)) return topic === 'work' || (standsAlone && !proposed);
  if (PROGRAM_STATE.test(plain)) return false;
  return topic === 'work' || (standsAlone && !proposed && (!ONE_THING.test(plain) || AS_FIRST_STEP.test(plain)));
}

/** A ban or a choice "in this repo". */
function isForWholeProject({ form, verb, plain, negative, proposed, words }: Facts): boolean {
  if (proposed || !(THIS_PROJECT.test(words) || EVERY_PROJECT.test(words))) return false;
  // "No tests in this repo" is a report.
  if (form === 'none of') return HAZARD.test(words) || namesTool(words);
  return negative || verb === 'prefer' || (verb === 'use' && (namesTool(words) || !plain.startsWith('use the ')));
}

/** "Use uv, not pip". */
function choosesTool({ verb, negative, proposed, words }: Facts): boolean {
  if (proposed || !CHOOSING_VERBS.has(verb) || ONE_PLACE.test(words)) return false;
  const rejectsFirst = negative || words.startsWith('instead of');
  const [, left = '', right = ''] = (rejectsFirst ? REPLACEMENT : CHOICE).exec(words) ?? [];
  return namesRivals(left, right);
}

/** "Avoid mocks as much as possible". */
function isGeneralPreference({ plain }: Facts): boolean {
  return WHERE_POSSIBLE.test(plain);
}

/** "We never commit to main", "We use pnpm here". */
function isTeamPractice({ form, verb, negative, words, topic }: Facts): boolean {
  if (form !== 'practice' || words.startsWith('i ')) return false;
  if (PACKAGE_MANAGER.test(words)) return true;
  return ABSOLUTE.test(words)
    ? topic === 'work' || (verb === 'use' && !ONE_THING.test(words))
    : (namesTool(words) || (negative && verb === 'use' && topic === 'work')) && EXCLUSIVELY.test(words);
}

/** ".env must never be committed", "Commit messages should always be in English". */
function isNormOfTheWork({ form, words, topic }: Facts): boolean {
  if (form !== 'norm' || topic !== 'work') return false;
  if (OUTLAWED.test(words) || KIND_OF_WRITING.test(words)) return true;
  return ABSOLUTE.test(words) && (DONE_BY_AGENT.test(words) || MADE_BY_AGENT.test(words));
}
