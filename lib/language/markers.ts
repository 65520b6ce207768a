/** The phrases with which people say how long, and where, an instruction holds. */
import { phrases } from './patterns.ts';

const ONWARD_TABLE = `
  from now (on|onward|onwards); ^ from now; from (here|this point|today) (on out|on|onward*|forward)
  going forward* !(with|to|into|from); henceforth; starting (now|today)
  (in|for) [all|any|every] future (session*|work|conversation*|chat*|commits|prs)`;

const RULE_KINDS =
  'new|standing|hard|general|house|ground|golden|project|repo|team|global|permanent|another|important|strict';
const RULE_LABEL_TABLE = `
  [here's|that's|this is|it's|as] [a|an|one|the|some|a few|my|our] (${RULE_KINDS}) (rule|rules|policy|convention) [for you|here]
  make (it|this|that) a rule [to]; [as a] rule of thumb; [note that] as a rule; (that's|this is) (a|the) rule; (the|our|my) (rule|policy|convention) [here] is
  ^ (rule|rules|policy|convention*) [1|2|3|#1|#2|#3|for this repo|for this project] :`;

export const ONWARD = phrases(ONWARD_TABLE);

/** Says what the rule is for as well as that it lasts, so it stays in the rule. */
export const FUTURE_WORK = phrases('future (commits|prs)');

/** Says outright that what stands beside it is lasting. */
export const LASTING = phrases(ONWARD_TABLE + RULE_LABEL_TABLE);

/** Lasting before an instruction, but as often the start of a remark: "in the future we may need a cache". */
export const REMINDER = phrases(`
  (in|for) [the] future [reference] !(*ing|we|i|it|the|test*|use of); moving forward !(with|to|we|i|let's)
  [for] next time !(you|we|i); make a note (to|that); in general; for the record; [a] note for [the] (future|next time)
  keep [that|this] in mind; don't forget (that|this|it)
  [always] remember !(to|me|when|how|what|the) [that|this|it] [for next time|for later|for the future|for good]`);

const INSTRUCTION_FILES =
  'claude.md|claude md|claudemd|claude.local.md|agents.md|agents md|agents file|agent.md|gemini.md|copilot-instructions|cursor rule*|.cursorrules|' +
  'your memory|your memories|your rules|your instructions|project memory|user memory|global memory|to memory|into memory';
export const INSTRUCTION_FILE = phrases(`(${INSTRUCTION_FILES})`);

const RECORD_VERBS =
  'add|put|write|note|save|record|update|mention|document|make|create|set|remember|store|specify|extend|amend|edit|improve';
const RECORD = `(${RECORD_VERBS}) !(sure)`;
const PLACE = `[@] (${INSTRUCTION_FILES}|a rule|a new rule|the rule|that rule|this rule|a memory) [file]`;
const SAYS = 'say*|specif*|state*|mention*|make sure|makes sure|ensure*|make it clear|makes it clear';

/** A request to write a rule down, up to where the rule begins. */
export const RECORD_OPENER = phrases(`
  ${RECORD} … ${PLACE} (:|-)
  ${RECORD} … ${PLACE} [to|that|which|and] (${SAYS}) [:|that|to]
  ${RECORD} … ${PLACE} ~ that; ${RECORD} … ${PLACE} (to|so) !(not); ${RECORD} ~ (to|in|into) ~ ${PLACE} !(,|.|and|but)
  (make sure|ensure) [that] [the|our] ${PLACE} (${SAYS}) [:|that|to]; [the] ${PLACE} (should|must) (${SAYS}) [:|that|to]
  in [the] ${PLACE} [,] [please] ${RECORD} ~ (that|:)`);

/** The same request after the rule: "never use npm, add that to CLAUDE.md". */
export const RECORD_CLOSER = phrases(`
  ${RECORD} (that|this|it) down; ${RECORD} (that|this|it) ~ ${PLACE}
  (${RECORD_VERBS}|commit|keep) (that|this|it) (in|to|into) [the|your] (memory|memories|notes)
  (make|take) [a] note [of that|of this|of it] $; (don't|do not|never) forget [that|this|it] $`);

/** In the words that announce a rule, these say what it is for: "add a rule for Python files that…". */
export const NARROWING = phrases(`
  (for|about|under|when|if|unless) !(this repo|this project|you|me|future|the future|next|later|good|the record|all|any|every)`);

export const THIS_PROJECT = phrases(
  '(in|on|for|across|throughout) (this|our|the whole|the entire) (repo|repository|project|codebase|code base|monorepo|team|workspace)',
);

export const EVERY_PROJECT = phrases(`
  (in|on|for|across) (all|any|every) [of] [my|our|the] [other] (project|projects|repo|repos|repositor*|codebase*)
  [as] [a] global (rule|preference); no matter (the|which|what) (project|repo)`);

const TASK_NOUNS =
  'one|task|tasks|pr|pull request|commit|session|conversation|chat|run|case|change|changes|fix|step|phase|round|branch|' +
  'review|ticket|issue|feature|refactor|migration|test|tests|demo|experiment|part';

/** Ties an instruction to the task in hand. */
export const TASK_LIMIT = phrases(`
  (yet|for now|right now|currently|just now|this time|this once|just once|tonight|temporarily); <!(from|starting) today
  for the (moment|time being); at (the moment|this point|this stage); <!(branch) for this ($|,|:)
  (for|in|on|during|with|after) (this|that|these|the current) (${TASK_NOUNS})
  (por ahora|por enquanto|esta vez|desta vez|todavía|pour l'instant|cette fois|pas encore|noch nicht|diesmal|vorerst)
  (na razie|tym razem|пока не|暂时|先不要|先别|这次|今回|まだ|とりあえず|일단|이번에)`);

/** The user says that it does not always hold. */
export const SOMETIMES = phrases('(sometimes|occasionally|usually|most of the time|now and then|in some cases)');
