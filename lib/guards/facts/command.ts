import { clip, oneLine } from '../../rules/body.ts';
import type { Activity } from '../activity.ts';
import { COMMAND_CLASSES, classKeywords, describeCommand, isInClass } from '../command-classes.ts';
import { holdsList } from '../compile/alternatives.ts';
import { splitItems } from '../guard.ts';
import { matchesOf } from '../regex.ts';
import type { Subject } from '../request/subject.ts';
import type { Test } from '../schema.ts';
import { optionsOf, valuesOf, wordsOf } from '../shell/options.ts';
import { matchesCommand, matchesForm, TEXT_PROGRAMS, telltalesOf } from '../shell/pattern.ts';
import { sqlOf } from '../shell/sql.ts';
import { innermost, type Step } from '../shell/step.ts';
import type { Situation } from '../situation.ts';
import type { Action, Fact } from './fact.ts';
import { describeItems, flawInItems, isClass } from './items.ts';
import { MESSAGE_FLAGS } from './message.ts';

type Item = NonNullable<Test['command']>[number];
type Tried = { hits?: string[][]; gaveUp?: string };

const SHOWN_CHARS = 80;
const TAKES_MESSAGES = ['git', 'gh', 'glab'];

/** A user's regex runs under a time limit, which is dear, so it is tried on all of a line's commands at once. */
const regexHits = new WeakMap<Activity, Map<Item, Tried>>();

export const command: Fact<'command'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr'],

  read(items, action, situation, { part, guard }) {
    const { wanted, excluded } = splitItems(items);
    const { step } = action;
    const isExcluded = step !== undefined && excluded.some((item) => isCommand(item, step, action));
    const match =
      step && !isExcluded ? matchOf(wanted, step, action, situation, part === 'forbid' && guard?.instead) : undefined;
    if (step && match !== undefined) {
      const detail = `it runs \`${clip(oneLine(match.replace(/^\* | \$$/g, '')), SHOWN_CHARS)}\``;
      // Asking for a command waives a ban on it, never a flag that it has to carry.
      if (part === 'require') return { holds: true, detail };
      return {
        holds: true,
        detail,
        narrowing: narrowingOf(match, step),
        subject: subjectOf(match, wanted, step, action),
      };
    }
    if (wanted.length === 0 && !isExcluded) return { holds: true };
    if (part !== 'require' || wanted.length === 0) return { holds: false };
    return { holds: false, detail: `not as ${describeItems(items)}`, advice: `Run it as ${describeItems(items)}.` };
  },

  describe: (items) =>
    describeItems(
      items,
      (item) => `${describeCommand(item.replace(/ \$$/, ''))}${item.endsWith(' $') ? ' alone' : ''}`,
    ),

  flaw(items) {
    const patterns = patternsIn(items);
    if (patterns.length > 0 && patterns.every((pattern) => holdsList(pattern.split(' '))))
      return `no call would match \`${clip(patterns[0] ?? '', SHOWN_CHARS)}\`. List each command by itself`;
    return flawInItems(items, COMMAND_CLASSES);
  },

  keywords(items) {
    const { wanted } = splitItems(items);
    if (wanted.length === 0 || !wanted.every((item) => typeof item === 'string')) return undefined;
    return wanted.flatMap((item) => (isClass(item) ? classKeywords(item) : [telltalesOf(item)]));
  },
};

/** Commands that show a ban being followed: the alternative, or the same command without what is wrong with it. */
export function nearMissesOf({ command: items = [], branch, message }: Test, instead?: string): string[] {
  const commands = patternsIn(items);
  if (branch || message) return commands;
  const unflagged = commands.filter((pattern) => / -/.test(pattern)).map((pattern) => pattern.replace(/ -.*/, ''));
  const bare = unflagged.flatMap((pattern) =>
    pattern === 'git' ? ['git commit', 'git push'] : pattern === '*' ? [] : pattern,
  );
  return instead ? [instead, ...bare] : bare;
}

function subjectOf(match: string, wanted: Item[], step: Step, action: Action): Subject {
  const classes = wanted.includes(match) ? [] : wanted.filter((item) => typeof item === 'string' && isClass(item));
  const name = (classes as string[]).find((item) => isCommand(item, step, action));
  if (name === '<add-dependency>') return { kind: 'dependency', names: optionsOf(innermost(step)).operands.slice(1) };
  // A request to commit is none to push, though both write to git.
  return { kind: 'command', pattern: name && name !== '<git-write>' ? name : match.replace(/ \$$/, '') };
}

function patternsIn(items: Item[]): string[] {
  return splitItems(items).wanted.filter((item) => typeof item === 'string' && !isClass(item)) as string[];
}

function isCommand(item: string, step: Step, action: Action): boolean {
  return isClass(item) ? isInClass(item, step, action.activity.steps) : matchesCommand(item, step);
}

/** The pattern that the step matches or, for a class or regex, the words that do. */
function matchOf(
  wanted: Item[],
  step: Step,
  action: Action,
  situation: Situation,
  instead: string | false | undefined,
): string | undefined {
  const pattern = patternBrokenBy(step, patternsIn(wanted), instead || undefined);
  if (pattern !== undefined) return pattern;
  for (const item of wanted) {
    if (typeof item !== 'string') {
      const hit = hitOf(item, step, action, situation);
      if (hit !== undefined) return hit;
    } else if (isClass(item) && isInClass(item, step, action.activity.steps)) {
      const { program, operands } = optionsOf(innermost(step));
      return item === '<chained>'
        ? action.line
        : [program, ...operands.slice(0, operands[0] === 'run' ? 2 : 1)].join(' ');
    }
  }
  return undefined;
}

function hitOf(
  item: Exclude<Item, string>,
  step: Step,
  { activity, line }: Action,
  situation: Situation,
): string | undefined {
  const known = regexHits.get(activity) ?? new Map<Item, Tried>();
  regexHits.set(activity, known);
  const byStep = item.each || line === undefined;
  const tried = known.get(item) ?? {};
  if (!known.has(item)) {
    const texts = byStep ? activity.steps.map(searchableText) : [line];
    tried.hits = matchesOf(item.regex, texts, { giveUp: (why) => (tried.gaveUp = why) });
    known.set(item, tried);
  }
  if (tried.gaveUp) situation.giveUp?.(tried.gaveUp);
  return tried.hits?.[byStep ? activity.steps.indexOf(step) : 0]?.[0];
}

/** Stops at the alternative, so that `uv run python` is right where `python` is wrong. */
function patternBrokenBy(step: Step, commands: string[], instead: string | undefined): string | undefined {
  for (const form of step.forms) {
    const pattern = commands.find((command) => matchesForm(command, form, step));
    const isAlternative = instead !== undefined && matchesForm(instead, form, step);
    if (pattern && !(isAlternative && instead.length > pattern.length)) return pattern;
    if (isAlternative) return undefined;
  }
  return undefined;
}

/** The banned command with one more word: `npm publish` for `npm`. */
function narrowingOf(pattern: string, { forms }: Step): string | undefined {
  const words = wordsOf(pattern);
  const form = forms.find((candidate) => matchesForm(pattern, candidate)) ?? [];
  const next = optionsOf(form).operands.find((operand) => !words.includes(operand));
  return next && /^[a-z][a-z:-]{0,20}$/.test(next) ? `${pattern} ${next}` : undefined;
}

/** The step, after the one that feeds it and with its SQL, without messages or text to print or look for. */
function searchableText(step: Step): string {
  const spell = ({ forms: [outer = []], redirects }: Step): string => {
    const [program = ''] = outer;
    const messages = TAKES_MESSAGES.includes(program) ? valuesOf(optionsOf(outer), ...MESSAGE_FLAGS) : [];
    const isText = (word: string, index: number): boolean =>
      TEXT_PROGRAMS.has(program)
        ? index > 0 && !word.startsWith('-')
        : messages.some((message) => message !== '' && word.endsWith(message));
    const targets = redirects.map(({ mode, path }) => `${mode === 'read' ? '<' : '>'} ${path}`);
    return [...outer.map((word, index) => (isText(word, index) ? '…' : word)), ...targets].join(' ');
  };
  const inner = step.forms.slice(1).map((form) => spell({ ...step, forms: [form] }));
  return [
    spell(step),
    ...inner,
    ...sqlOf(step),
    ...(step.pipedFrom ? [`${spell(step.pipedFrom)} | ${spell(step)}`] : []),
  ].join('\n');
}
