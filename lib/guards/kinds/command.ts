import { clip, oneLine } from '../../rules/body.ts';
import type { Activity } from '../activity.ts';
import { wildcardCovers } from '../globs.ts';
import { resolvePath } from '../paths.ts';
import { escapeRegex, matchesOf } from '../regex.ts';
import type { CommandGuard } from '../released-schema.ts';
import { branchesChangedBy, EVERY_BRANCH, isInScratchRepository } from '../shell/git.ts';
import { optionsOf, valuesOf, wordsOf } from '../shell/options.ts';
import { matchesCommand, matchesForm, TEXT_PROGRAMS } from '../shell/pattern.ts';
import { innermost, type Step } from '../shell/step.ts';
import type { Situation } from '../situation.ts';
import type { Breach, Verdict } from './verdict.ts';

const SHOWN_CHARS = 80;
const MESSAGE_FLAGS = wordsOf('-m --message --trailer -t --title -b --body -d --description --subject');
const TAKES_MESSAGES = ['git', 'gh', 'glab'];

/** A message may speak of such a line. It holds one only where a sentence opens with it, or an address follows. */
const CREDIT = /^(?:co-authored-by|signed-off-by|generated (?:with|by))/;
const OPENS_SENTENCE = String.raw`(?:^|[.!] | [-–—] |[(\ud800-\udfff])[^\w\n"']{0,12}`;
const ADDRESS = String.raw`[\w .]{0,60}(?:<\S+@|\(https?:)`;

export function judgeCommand(guard: CommandGuard, activity: Activity, situation: Situation): Verdict {
  const breaches: Breach[] = [];
  let followed = false;
  const regexHits = guard.regex
    ? (matchesOf(guard.regex, activity.steps.map(searchableText), situation) ?? [])
    : undefined;
  for (const [index, step] of activity.steps.entries()) {
    if (guard.except?.some((pattern) => matchesCommand(pattern, step))) continue;
    followed ||= nearMissesOf(guard).some((pattern) => matchesCommand(pattern, step));
    if (regexHits && !regexHits[index]?.length) continue;
    const pattern = guard.commands ? patternBrokenBy(step, guard) : regexHits?.[index]?.[0];
    if (pattern === undefined || isInScratchRepository(step, activity.steps)) continue;
    const breach = breachOf(pattern, step, guard, activity, situation);
    if (breach) breaches.push(breach);
  }
  return { breaches, followed };
}

/** Commands that show the rule being followed: the alternative, or the same command without what is wrong with it. */
export function nearMissesOf({ commands = [], instead, branches, message }: CommandGuard): string[] {
  if (branches || message) return commands;
  const unflagged = commands.filter((pattern) => / -/.test(pattern)).map((pattern) => pattern.replace(/ -.*/, ''));
  const bare = unflagged.flatMap((pattern) =>
    pattern === 'git' ? ['git commit', 'git push'] : pattern === '*' ? [] : pattern,
  );
  return instead ? [instead, ...bare] : bare;
}

/** Stops at the alternative, so that `uv run python` is right where `python` is wrong. */
function patternBrokenBy({ forms }: Step, { commands = [], instead }: CommandGuard): string | undefined {
  for (const form of forms) {
    const pattern = commands.find((command) => matchesForm(command, form));
    const isAlternative = instead !== undefined && matchesForm(instead, form);
    if (pattern && !(isAlternative && instead.length > pattern.length)) return pattern;
    if (isAlternative) return undefined;
  }
  return undefined;
}

function breachOf(
  pattern: string,
  step: Step,
  guard: CommandGuard,
  activity: Activity,
  situation: Situation,
): Breach | undefined {
  const runs = `runs \`${clip(oneLine(pattern.replace(/^\* /, '')), SHOWN_CHARS)}\``;
  const branch = guard.branches && protectedBranch(guard.branches, step, activity, situation);
  if (guard.branches && !branch) return undefined;
  if (guard.message) {
    const message = plainWords(messageOf(step, activity, situation));
    const text = guard.message.find((phrase) => holdsPhrase(message, plainWords(phrase)));
    if (!text) return undefined;
    return {
      what: `${runs} with "${text}" in its message`,
      advice: 'Leave that line out.',
      subject: { kind: 'text', text },
    };
  }
  if (!branch) return { what: runs, narrowing: narrowingOf(pattern, step), subject: { kind: 'command', pattern } };
  const advice = pattern.includes('--force') ? undefined : 'Work on another branch: `git switch -c <name>`.';
  return { what: `${runs} on ${branch}`, advice, subject: { kind: 'command', pattern, branch } };
}

/** The banned command with one more word: `npm publish` for `npm`. */
function narrowingOf(pattern: string, { forms }: Step): string | undefined {
  const words = wordsOf(pattern);
  const form = forms.find((candidate) => matchesForm(pattern, candidate)) ?? [];
  const next = optionsOf(form).operands.find((operand) => !words.includes(operand));
  return next && /^[a-z][a-z:-]{0,20}$/.test(next) ? `${pattern} ${next}` : undefined;
}

function protectedBranch(names: string[], step: Step, activity: Activity, situation: Situation): string | undefined {
  const changed = activity.branch ? [activity.branch] : branchesChangedBy(step, activity.steps, situation);
  if (changed.includes(EVERY_BRANCH)) return names[0];
  return changed.find((branch) => names.some((name) => name === branch || wildcardCovers(name, branch)));
}

function messageOf(step: Step, { touches }: Activity, situation: Situation): string {
  const options = optionsOf(innermost(step));
  const fromFiles = valuesOf(options, '-F', '--file', '--body-file').map((file) => {
    if (file === '-' || file === '/dev/stdin') return step.input;
    const path = resolvePath(step.cwd, file);
    const written = touches.filter((touch) => touch.path === path && touch.added !== undefined);
    return written.length > 0 ? written.map(({ added }) => added).join('\n') : situation.fileText?.(path);
  });
  return [...valuesOf(options, ...MESSAGE_FLAGS), ...fromFiles].join('\n').replaceAll('\\n', '\n');
}

function holdsPhrase(message: string, phrase: string): boolean {
  const words = escapeRegex(phrase).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
  return new RegExp(CREDIT.test(phrase) ? `${OPENS_SENTENCE}${words}|${words}${ADDRESS}` : words, 'm').test(message);
}

/** Drops what Markdown adds, so that "generated with claude" is found in "Generated with [Claude Code](…)". */
function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[[\]*_`]/g, '')
    .replace(/[ \t]+/g, ' ')
    .replace(/-by ?=/g, '-by:');
}

/** The step, after the one that feeds it, without messages or text to print or look for. */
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
  return [spell(step), ...inner, ...(step.pipedFrom ? [`${spell(step.pipedFrom)} | ${spell(step)}`] : [])].join('\n');
}
