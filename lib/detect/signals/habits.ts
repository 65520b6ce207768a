import { TOOL_GROUPS } from '../../language/tools.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { hash } from '../../rules/hash.ts';
import { actionsOf } from './actions.ts';
import { ENOUGH_TIMES, type Moment, type Signal, scoreOf } from './signal.ts';

/** A longer prompt is a task, and names commands in passing. */
const REMINDER_CHARS = 200;
const SHOWN_EXAMPLES = 3;

/** These come between any two steps, and are no part of a routine. */
const IN_PASSING = /^(?:grep|rg|find|fd|rm|cp|mv|mcp__\S+)$/;
/** The user asks for these when the time has come. A routine is what comes before them. */
const HANDOVER = /^(?:git (?:commit|push)|gh pr create)$/;
const NO_ROUTINE = /^(?:edit of|git|gh) /;

/** A command is asked for within a few words of one of these. "Add tests" asks for code, not for a run. */
const ASKING_WORDS = ['run', 'rerun', 're-run', 'ran', 'running', 'use', 'using', 'with', 'try'];
const ASKING_REACH = 4;
const NEGATIONS = ['don', 'dont', 'not', 'never', 'skip', 'stop', 'without'];
const LEADING_WORDS = ['please', 'now', 'then', 'and', 'ok', 'also', 'no', 'you', 'did', 'can'];

/** `prompt` is the short message that began its turn, if this is the first time in that turn. */
type Action = { name: string; prompt?: string };

/** The tool sequences and choices that come three times in a session. Their score says how far the user drove them. */
export function habitSignals(moments: Moment[], session: string): Signal[] {
  const actions = actionsIn(moments);
  return [...sequencesOf(actions), ...preferencesOf(actions)].map((habit) => {
    const id = hash(`${habit.kind} ${habit.subject}`);
    const { subject: _, prompts, ...rest } = habit;
    const examples = [...new Set(prompts)]
      .slice(0, SHOWN_EXAMPLES)
      .map((prompt) => `The user said: ${clip(oneLine(prompt), 160)}`);
    return { id, evidence: 'pattern', total: habit.count, examples, keys: [`${session}:${id}`], ...rest };
  });
}

type Habit = Pick<Signal, 'kind' | 'summary' | 'count' | 'significance'> & { subject: string; prompts: string[] };

function actionsIn(moments: Moment[]): Action[] {
  const actions: Action[] = [];
  const inTurn = new Set<string>();
  let prompt: string | undefined;
  for (const moment of moments) {
    if ('text' in moment) {
      prompt = moment.text.length <= REMINDER_CHARS ? moment.text : undefined;
      inTurn.clear();
      continue;
    }
    for (const name of actionsOf(moment)) {
      actions.push({ name, prompt: inTurn.has(name) ? undefined : prompt });
      inTurn.add(name);
    }
  }
  return actions;
}

/** A routine step that follows an edit or another step, or that comes before work is handed over. */
function sequencesOf(all: Action[]): Habit[] {
  const steps = all.filter(({ name }) => !IN_PASSING.test(name));
  const actions = steps.filter(({ name }, at) => name !== steps[at - 1]?.name);
  const pairs = new Map<string, { count: number; prompts: string[] }>();
  for (const [at, second] of actions.entries()) {
    const first = actions[at - 1];
    if (!first) continue;
    const subject = `${first.name} → ${second.name}`;
    const pair = pairs.get(subject) ?? { count: 0, prompts: [] };
    const routine = HANDOVER.test(second.name) ? first : second;
    if (!NO_ROUTINE.test(routine.name) && isAskedFor(routine, routine.name.split(' ').at(-1)))
      pair.prompts.push(routine.prompt ?? '');
    pairs.set(subject, { ...pair, count: pair.count + 1 });
  }
  return [...pairs]
    .filter(([, { count }]) => count >= ENOUGH_TIMES)
    .map(([subject, { count, prompts }]) => ({
      kind: 'sequence',
      subject,
      summary: `${subject}: ${count} times, ${prompts.length} of them at the user's word.`,
      count,
      significance: scoreOf(0.1, 0.15 * Math.min(prompts.length, 4), (0.3 * prompts.length) / count),
      prompts,
    }));
}

/** A choice is the user's when they named the program, and all the more when the agent then dropped a rival for it. */
function preferencesOf(actions: Action[]): Habit[] {
  const habits = TOOL_GROUPS.filter(({ exclusive }) => exclusive).flatMap(({ tools }): Habit | [] => {
    const uses = actions
      .map((action) => ({ ...action, name: action.name.split(' ', 1).join('') }))
      .filter(({ name }) => tools.includes(name));
    const chosen = uses.at(-1)?.name ?? '';
    const switched = uses.findLastIndex(({ name }) => name !== chosen);
    const run = uses.slice(switched + 1);
    if (run.length < ENOUGH_TIMES) return [];
    const rival = uses[switched]?.name;
    const prompts = run.filter((use) => isAskedFor(use, chosen)).map(({ prompt = '' }) => prompt);
    const wasTold = rival !== undefined && run[0] !== undefined && isAskedFor(run[0], chosen);
    return {
      kind: 'preference',
      subject: chosen,
      summary: `${chosen}${rival ? ` in place of ${rival}` : ''}: ${run.length} times in a row.`,
      count: run.length,
      significance: scoreOf(0.1, 0.15 * Math.min(new Set(prompts).size, 3), wasTold ? 0.45 : 0),
      prompts,
    };
  });
  // A tool with two jobs is in two groups.
  return habits.filter(({ subject }, at) => habits.findIndex((habit) => habit.subject === subject) === at);
}

/** `lint` is asked for by "lint it" or "run the linter", and `test:unit` by "did you run the tests?". */
function isAskedFor({ prompt = '' }: Action, name = ''): boolean {
  const [stem = ''] = name.toLowerCase().split(':');
  return prompt.split(/[.,;!?]\s|\n/).some((clause) => {
    const words = clause.toLowerCase().match(/[a-z0-9][\w-]*/g) ?? [];
    const at = words.findIndex((word) => ['', 's', 'ed', 'er', 'ing'].some((ending) => word === stem + ending));
    if (at < 0) return false;
    const before = words.slice(0, at);
    if (before.some((word) => NEGATIONS.includes(word))) return false;
    const opens = before.every((word) => LEADING_WORDS.includes(word));
    return opens || before.slice(-ASKING_REACH).some((word) => ASKING_WORDS.includes(word));
  });
}
