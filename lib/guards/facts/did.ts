import { COMMAND_CLASSES, describeCommand, isCommandClass } from '../command-classes.ts';
import { type Item, isNamed, itemOf } from '../history/items.ts';
import { involvesNoCode, progressAt } from '../history/progress.ts';
import type { Progress, Situation, Standing } from '../situation.ts';
import type { Fact, Reading } from './fact.ts';

const WHY: Record<Exclude<Standing, 'passed'>, string> = {
  missing: 'has not passed in this session',
  stale: 'has not passed since the last code edit',
  failed: 'failed when it last ran',
  hidden: 'ran in a way that could hide a failure (a pipe, `;`, `||` or the background)',
};
const NOUNS: Record<Exclude<Item['kind'], 'command' | 'read'>, string> = {
  skill: 'skill',
  agent: 'subagent',
  tool: 'tool',
};

/** A step that the session has taken: a command that passed, a read, a skill, a subagent or a tool. */
export const did: Fact<'did'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr', 'tool', 'finish'],
  read(items, action, situation, { test, part, guard }) {
    const tracked = { did: items, ignore: test.ignore };
    const progress = progressAt(action, tracked, situation);
    if (part === 'require' && involvesNoCode(action, progress, tracked, situation, guard)) return undefined;
    // Each edit would otherwise outdate the run that allows the next one.
    const isOnceEnough = action.moment === 'edit' || action.moment === 'create';
    const done = items.find((item, at) => {
      const { standing, ever } = progress.checks[at] ?? {};
      return standing === 'passed' || (isOnceEnough && ever) || isInvokedByUser(item, situation);
    });
    if (done) return { holds: true, detail: `it follows ${describeItem(done)}` };
    const tried = Math.max(
      0,
      progress.checks.findIndex(({ command }) => command),
    );
    return lackOf(items[tried] ?? '', progress.checks[tried]);
  },
  describe: (items) => items.map(describeItem).join(' or '),
  flaw(items) {
    if (items.some((item) => item.startsWith('!'))) return 'a step cannot be excluded with "!"; use "not"';
    const unknown = items.find((item) => item.startsWith('<') && !isCommandClass(item));
    return unknown && `${unknown} is not one of ${COMMAND_CLASSES.join(', ')}`;
  },
};

function lackOf(check: string, { standing, command: lastRun }: Partial<Progress['checks'][number]> = {}): Reading {
  const { kind, name } = itemOf(check);
  const lack = (detail: string, advice: string): Reading => ({
    holds: false,
    detail,
    advice,
    subject: { kind: 'skip', check: name },
  });
  if (kind === 'read') return lack(`\`${name}\` has not been read in this session`, `Read \`${name}\` first.`);
  if (kind !== 'command')
    return lack(`${describeItem(check)} has not been used in this session`, `Use ${describeItem(check)} first.`);
  const command = describeCommand((isCommandClass(check) && lastRun) || check);
  return lack(
    `${isCommandClass(check) ? `a run of ${describeCommand(check)}` : command} ${WHY[standing && standing !== 'passed' ? standing : 'missing']}`,
    `Run ${command} in the foreground, with no pipe after it, and go on once it passes.`,
  );
}

function describeItem(item: string): string {
  const { kind, name } = itemOf(item);
  if (kind === 'command') return describeCommand(item);
  return kind === 'read' ? `a read of \`${name}\`` : `the ${NOUNS[kind]} \`${name}\``;
}

/** A skill that the user types is loaded without a call. */
function isInvokedByUser(item: string, { prompts = [], typedSkills }: Situation): boolean {
  const { kind, name } = itemOf(item);
  if (kind !== 'skill') return false;
  return [...prompts, ...(typedSkills?.() ?? [])].some((prompt) => isNamed(name, /^\/(\S+)/.exec(prompt)?.[1]));
}
