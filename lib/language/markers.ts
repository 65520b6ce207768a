import { examples, phrases } from './patterns.ts';

/** The phrases with which people say how long, and where, an instruction holds. */

const ONWARD_TABLE = `
  from (now|here|this point|today) (on out|on|onward*|forward); ^ from now; {onward} !(with|to|into|from)
  (in|for) [all|any|every] future (session*|work|conversation*|chat*|commits|prs)`;

const RULE_KINDS =
  'new|standing|hard|general|house|ground|golden|project|repo|team|global|permanent|another|important|strict';
const RULE_LABEL_TABLE = `
  [here's|that's|this is|it's|as] [a|an|one|the|some|a few|my|our] (${RULE_KINDS}) (rule|rules|policy|convention) [for you|here]
  make (it|this|that) a rule [to]; [as a] rule of thumb; [note that] as a rule; (that's|this is) (a|the) rule; (the|our|my) (rule|policy|convention) [here] is
  ^ (rule|rules|policy|convention*) [1|2|3|#1|#2|#3|for this repo|for this project] :`;

export const ONWARD = phrases({
  name: 'from now on',
  pattern: ONWARD_TABLE,
  matches: examples(`
    from now on to be safe | from here on out | from this point onwards | from today forward | from now use uv
    going forward | in all future sessions | for any future work | in every future conversation | in future chats
    for future commits | in future prs`),
  rejects: examples(`
    going forward with the plan | going forward to step two | going forward into june | going forward from here
    a week from now`),
});

/** Says what the rule is for as well as that it lasts, so it stays in the rule. */
export const FUTURE_WORK = phrases({
  name: 'future commits',
  pattern: 'future (commits|prs)',
  matches: ['in future commits', 'for future prs'],
  rejects: ['in future sessions'],
});

/** Says outright that what stands beside it is lasting. */
export const LASTING = phrases({
  name: 'lasting marker',
  pattern: ONWARD_TABLE + RULE_LABEL_TABLE,
  matches: examples(`
    from now on | here's a new rule | that's a standing rule | this is a hard rule | as a general rule | house rules
    some ground rules | the golden rule | project convention | repo policy | team rule | global rule | permanent rule
    another rule | an important rule | strict policy | make it a rule to | make this a rule | make that a rule
    rule of thumb | as a rule | that's the rule | this is a rule | the rule here is | our policy is
    my convention is | rule 1: | rules for this repo: | policy: | conventions for this project:`),
  rejects: ['the lint rule fails', 'a css rule: color'],
});

/** Lasting before an instruction, but as often the start of a remark: "in the future we may need a cache". */
export const REMINDER = phrases({
  name: 'reminder',
  pattern: `
    (in|for) [the] future [reference] !(*ing|we|i|it|the|test*|use of); moving forward !(with|to|we|i|let's)
    [for] next time !(you|we|i); make a note (to|that); in general; for the record; [a] note for [the] (future|next time)
    keep [that|this] in mind; don't forget (that|this|it)
    [always] remember !(to|me|when|how|what|the) [that|this|it] [for next time|for later|for the future|for good]`,
  opens: true,
  matches: examples(`
    in the future | for future reference | moving forward | for next time | make a note to | make a note that
    in general | for the record | a note for the future | note for next time | keep that in mind | keep this in mind
    don't forget that | don't forget this | don't forget it | always remember that`),
  rejects: examples(`
    in future we may | in the future i will | in the future it may | in future the api | in future tests
    in future use of it | moving forward with it | moving forward to b | moving forward we ship
    moving forward i think | moving forward let's see | next time you run | next time we meet | next time i ask
    remember to push | remember me | remember when | remember how | remember what | remember the bug`),
});

const INSTRUCTION_FILES =
  'claude.md|claude md|claudemd|claude.local.md|agents.md|agents md|agents file|agent.md|gemini.md|copilot-instructions|cursor rule*|.cursorrules|' +
  'your memory|your memories|your rules|your instructions|project memory|user memory|global memory|to memory|into memory';
export const INSTRUCTION_FILE = phrases({
  name: 'instruction file',
  pattern: `(${INSTRUCTION_FILES})`,
  matches: examples(`
    in claude.md | your claude md | the claudemd | claude.local.md | see agents.md | agents md | the agents file
    agent.md | gemini.md | copilot-instructions.md | the cursor rules | in .cursorrules | in your memory
    your memories | follow your rules | your instructions | project memory | user memory | global memory
    save to memory | commit into memory`),
  rejects: ['a memory leak', 'readme.md'],
});

const RECORD_VERBS =
  'add|put|write|note|save|record|update|mention|document|make|create|set|remember|store|specify|extend|amend|edit|improve';
const RECORD = `(${RECORD_VERBS}) !(sure)`;
const PLACE = `[@] (${INSTRUCTION_FILES}|a rule|a new rule|the rule|that rule|this rule|a memory) [file]`;
const SAYS = 'say*|specif*|state*|mention*|make sure|makes sure|ensure*|make it clear|makes it clear';

/** A request to write a rule down, up to where the rule begins. */
export const RECORD_OPENER = phrases({
  name: 'request to record, before the rule',
  pattern: `
    ${RECORD} … ${PLACE} (:|-)
    ${RECORD} … ${PLACE} [to|that|which|and] (${SAYS}) [:|that|to]
    ${RECORD} … ${PLACE} ~ that; ${RECORD} … ${PLACE} (to|so) !(not); ${RECORD} ~ (to|in|into) ~ ${PLACE} !(,|.|and|but)
    (make sure|ensure) [that] [the|our] ${PLACE} (${SAYS}) [:|that|to]; [the] ${PLACE} (should|must) (${SAYS}) [:|that|to]
    in [the] ${PLACE} [,] [please] ${RECORD} ~ (that|:)`,
  opens: true,
  matches: examples(`
    add to claude.md: | put this in agents.md - | write a rule saying | create a new rule that specifies
    update the rule to state | amend that rule to mention | edit this rule to make sure
    make a rule which makes sure | extend claude.md and ensure | improve claude.md to make it clear
    set a rule which makes it clear | save a memory that | note in claude.md that | record a rule to
    update claude.md so | store in your memory | mention in claude.md | document in agents.md | remember in your memory
    specify in claude.md | make sure that the claude.md says | ensure our claude.md states | claude.md should say
    the rule must mention | in claude.md, please add that | in the claude.md file note:`),
  rejects: ['make sure tests pass', 'add a rule to not', 'add tests to the parser'],
});

/** The same request after the rule: "never use npm, add that to CLAUDE.md". */
export const RECORD_CLOSER = phrases({
  name: 'request to record, after the rule',
  pattern: `
    ${RECORD} (that|this|it) down; ${RECORD} (that|this|it) ~ ${PLACE}
    (${RECORD_VERBS}|commit|keep) (that|this|it) (in|to|into) [the|your] (memory|memories|notes)
    (make|take) [a] note [of that|of this|of it] $; (don't|do not|never) forget [that|this|it] $`,
  matches: examples(`
    write that down | note this down | put it down | add that to claude.md | put this in agents.md | make it a rule
    commit that to the memory | keep this in your memories | save it into notes | make a note of that
    take note of this | make note of it | don't forget that | do not forget this | never forget it`),
  rejects: ['write the docs', "don't forget the tests"],
});

/** In the words that announce a rule, these say what it is for: "add a rule for Python files that…". */
export const NARROWING = phrases({
  name: 'what a rule is for',
  pattern: `
    (for|about|under|when|if|unless) !(this repo|this project|you|me|future|the future|next|later|good|the record|all|any|every)`,
  matches: examples(`
    a rule for python files | a rule about tests | under testing | when testing | if it fails | unless asked`),
  rejects: examples(`
    a rule for this repo | for this project | for you | for me | for future use | for the future | for next time
    for later | for good | for the record | for all work | for any task | for every session`),
});

export const THIS_PROJECT = phrases({
  name: 'this project',
  pattern: '(in|on|for|across|throughout) (this|our|the whole|the entire) ({project}|team)',
  matches: examples(`
    in this repo | on our team | for the whole project | across the entire codebase | throughout this monorepo`),
  rejects: ['in this file'],
});

export const EVERY_PROJECT = phrases({
  name: 'every project',
  pattern: `
    (in|on|for|across) (all|any|every) [of] [my|our|the] [other] (project|projects|repo|repos|repositor*|codebase*)
    [as] [a] global (rule|preference); no matter (the|which|what) (project|repo)`,
  matches: examples(`
    in all of my projects | on any other repo | for every project | across all our repos | in all the repositories
    in any codebase | as a global rule | global preference | no matter the project | no matter which repo
    no matter what project`),
  rejects: ['in all tests'],
});

const TASK_NOUNS =
  'one|task|tasks|pr|pull request|commit|session|conversation|chat|run|case|change|changes|fix|step|phase|round|branch|' +
  'review|ticket|issue|feature|refactor|migration|test|tests|demo|experiment|part';

/** Ties an instruction to the task in hand. */
export const TASK_LIMIT = phrases({
  name: 'limit to the task',
  pattern: `
    (yet|for now|right now|currently|just now|this time|this once|just once|tonight|temporarily); <!(from|starting) today
    for the (moment|time being); at (the moment|this point|this stage); <!(branch) for this ($|,|:)
    (for|in|on|during|with|after) (this|that|these|the current) (${TASK_NOUNS})
    (por ahora|por enquanto|esta vez|desta vez|todavía|pour l'instant|cette fois|pas encore|noch nicht|diesmal|vorerst)
    (na razie|tym razem|пока не|暂时|先不要|先别|这次|今回|まだ|とりあえず|일단|이번에)`,
  matches: examples(`
    don't push yet | for now | right now | currently | just now | this time | this once | just once | tonight
    temporarily | no deploys today | for the moment | for the time being | at the moment | at this point
    at this stage | skip tests for this | for this one | in this task | for these tasks | on this pr
    in that pull request | with this commit | during this session | in this conversation | in this chat
    for this run | in this case | after this change | with these changes | for this fix | in this step
    in the current phase | for this round | on this branch | in this review | for this ticket | for this issue
    for this feature | during this refactor | for this migration | in this test | in these tests | for this demo
    for this experiment | for this part | por ahora | por enquanto | esta vez | desta vez | todavía no
    pour l'instant | cette fois | pas encore | noch nicht | diesmal | vorerst | na razie | tym razem | пока не надо
    暂时不用 | 先不要提交 | 先别提交 | 这次不用 | 今回は | まだです | とりあえず | 일단 | 이번에는`),
  rejects: ['from today on', 'starting today', 'make a branch for this', 'in this repo'],
});

/** The user says that it does not always hold. */
export const SOMETIMES = phrases({
  name: 'not always',
  pattern: '(sometimes|occasionally|usually|most of the time|now and then|in some cases)',
  matches: examples(`
    sometimes use npm | occasionally rebase | i usually squash | most of the time | now and then | in some cases`),
  rejects: ['always squash'],
});
