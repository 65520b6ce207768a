import type { Clause } from '../language/clauses.ts';
import { EVERY_PROJECT, THIS_PROJECT } from '../language/markers.ts';
import type { Order } from '../language/orders.ts';
import { phrases } from '../language/patterns.ts';
import { namesRivals, namesTool } from '../language/tools.ts';
import { ATTRIBUTION, HAZARD, isProductBehaviour, type Topic, topicOf } from '../language/topics.ts';

/** What is known of a clause when asking whether it lasts. */
type Facts = Order &
  Pick<Clause, 'marker'> & {
    /** The condition and the order, in lower case and with quotations left in. */
    words: string;
    topic: Topic;
    /** Opens the prompt, or a sentence in a short one, and no description of a feature runs on into it. */
    standsAlone: boolean;
  };

const ABSOLUTE = phrases('(always|never|ever)');
const STRESSED = phrases('(no exceptions|under any circumstances); ever [again] $; , (always|every time|everytime) $');
const ASKING_FIRST = phrases(`
  unless ~ (ask*|tell|told|say|instruct*|request*|approv*); only ~ (when|if) ~ (ask*|tell|told|say|instruct*|request*)
  without ~ (ask*|permission|approval|consent|confirm*|checking with|being told|telling)`);
const ROUTINE = phrases(`
  (before|after) [*ing] (every|each|any) (commit|push|pr|pull request|edit|change|code change|task|release)
  (whenever|every time|each time|any time|everytime|anytime) (you|you're|you are) !('re|are|ready|can|want|like)
  (for|on|in) (all|every) [new|future] (commit|commits|pr|prs|file you)
  ^ when [you] * [new] (tests|commits|prs|pull requests|comments|docs|migrations|commit messages|code)
  ^ (don't|do not) (commit|push|open a pr|create a pr|open a pull request) (without|before) running`);
/** "Don't change anything without asking" sets the mode of one task. */
const HANDS_OFF = phrases("^ (don't|do not) * [any] (anything|changes|edits|files|code)");
const WHERE_POSSIBLE = phrases('^ (use|avoid|prefer) … (as much as|wherever|whenever) (possible|we can|you can)');
const ONTO_TRUNK = phrases('(commit*|push*) ~ (to|on|into|onto) [the] [`] (main|master|develop|trunk)');
const BY_HAND = phrases('(edit*|modify*|chang*|touch*) … (by hand|manually|directly); (manually|hand) edit*');
const A_FILE = /[`/]|\w\.\w|lock ?file|generated|migration/;
const DONE_BY_AGENT = phrases(
  'be [*ly] (committed|commited|pushed|checked in|edited|modified|updated|touched|read|run|rebased)',
);
const OUTLAWED = phrases('(banned|forbidden|must not be commit*); off limits; never (ok|okay|acceptable)');
const MADE_BY_AGENT = phrases(
  '^ [*] [*] (commit|commits|pr|prs|pull request*|branch names|comments|docstrings|imports|tests|docs)',
);
const PACKAGE_MANAGER = phrases(
  '^ * [*] (use|uses) [`] (npm|pnpm|yarn|bun|uv|poetry) [`] ($|for everything|for package*|for dependenc*|for this)',
);
const EXCLUSIVELY = phrases('(here|only|for everything)');
const OBLIGING = phrases('(should|must|only|before|prefer*); (has|have|need|needs) to; ^ ask');
const UNIVERSAL = phrases('(always|never|ever|every|whenever); each time; ^ all');
/** What the agent writes in every task, named as a kind. */
const KIND_OF_WRITING = phrases(
  '^ [all] [the|our] (commit messages|commit titles|pr titles|pr descriptions|branch names|code comments|docstrings)',
);
/** "Use curl, not wget, in the install script" asks for one edit. */
const ONE_PLACE = phrases(`
  (in|inside|from|for) (the|this|that) [*] [*] (script|workflow|action|job|hook|function|method|handler|loop|block|query|example|dockerfile)
  (in|from) the * code $; there $`);
/** A rule is about a kind of thing. "The cache" or "a thumbnail" is one part of the program being built. */
const ONE_THING = phrases('(the|a|an)');
const AS_FIRST_STEP = phrases('first $; before (editing|writing|coding|starting|changing|implementing|answering)');
const PROGRAM_STATE = phrases('(if|when) (the|it|there|a|no)');
/** Nobody asks these of a program. */
const CONDUCT = phrases(
  '^ * (think|assume|guess|explain|verify|double|follow|prefer|lie|claim|apologi*|answer|reply|respond|speak|plan|consult|touch|edit|mock)',
);
const PRONOUN_FIRST = phrases('^ (i|it|we|there|that|this|they|what|how)');
const DESCRIPTION = phrases('^ (the|a|an|our|my); (is|are|was|will)');
/** "If the token has expired, always…" is a branch of the program, unlike "if you…" and "when testing…". */
const BRANCH = phrases('^ (if|when) !(you|i|we|*ing)');
const CHOICE = /^(.+?),? (?:and |but )?(?:not|never|instead of|rather than|over) (.+)$/;
/** A choice with the rejected tool first: "don't use npm, use pnpm". */
const REPLACEMENT = /^(.*?(?:use|using|run|running|instead of) .+?) (?:uses?|run|it'?s) (.+)$/;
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

/** "…before every commit", "…unless I ask": the condition itself looks past this task. */
function isRoutine({ form, plain, proposed, personal, topic, words }: Facts): boolean {
  if (form === 'remark' || HANDS_OFF.test(plain)) return false;
  if (ASKING_FIRST.test(words)) return topic === 'work' || (personal && words.includes('without'));
  return topic === 'work' && !proposed && ROUTINE.test(words);
}

/** A ban that nobody means for one task only, though it has no "never". */
function isPerennialBan({ form, negative, proposed, words }: Facts): boolean {
  if (!negative || proposed) return false;
  if (ATTRIBUTION.test(words)) return true;
  if (form === 'none of' || words.includes(' here')) return false;
  return HAZARD.test(words) || ONTO_TRUNK.test(words) || (A_FILE.test(words) && BY_HAND.test(words));
}
