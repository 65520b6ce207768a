import { join, resolve } from 'node:path';
import { SCOPED_PREFIX, TARGETS, type TargetName } from '../../formats/sync/targets.ts';
import { reasonOf } from '../../project/confined.ts';
import { nameOf } from '../../rules/create.ts';
import { hash } from '../../rules/hash.ts';
import type { Problem } from '../../rules/refusal.ts';
import type { Context } from '../../store/context.ts';
import { type Level, wroteBefore } from '../../store/synced.ts';
import { type Change, changeOf } from './change.ts';
import { chooseDestinations, type Destination, realFile, scopedFilesOf } from './destinations.ts';
import { type Outgoing, type OutgoingRule, outgoingRules } from './rules.ts';

const READ_BY_CLAUDE_ALONE: TargetName[] = ['claude', 'rules', 'memory'];

export type SyncRequest = {
  /** With neither `to` nor `file`, the files that exist. */
  to?: TargetName[];
  file?: string;
  /** Only the project's files, or only the user's. */
  level?: Level;
  /** Rules below this are not added. One that a file already holds stays for as long as it applies. */
  minConfidence?: number;
  /** Overwrite a hand edit, and drop entries from other people's syncs. */
  force?: boolean;
  /** Take the block out. */
  remove?: boolean;
};

export type Plan = { changes: Change[]; problems: Problem[]; rules: Outgoing };

/** What a sync would do to each file. Nothing is written, and a file that cannot be synced holds up no other. */
export function planSync(context: Context, request: SyncRequest): Plan {
  const rules = outgoingRules(context);
  const plan: Plan = { changes: [], problems: [], rules };
  for (const main of chooseDestinations(context, request.to ?? [], request.file)) {
    if (request.level && main.level !== request.level) continue;
    const wrote = wroteBefore(context, main.level);
    const isOurs = (key: string): boolean => rules.known.has(key) || wrote(key);
    const needed = rules[main.level].filter((rule) => !isAlreadyStated(context, rule, main));
    for (const [destination, held] of spread(context, main, needed)) {
      const entries = held.map(({ entry, confidence }) => ({
        ...entry,
        add: confidence >= (request.minConfidence ?? 0),
      }));
      try {
        plan.changes.push(changeOf(destination, { ...request, entries, isOurs }));
      } catch (error) {
        plan.problems.push(problemOf(destination.file, error));
      }
    }
  }
  return plan;
}

export function problemOf(file: string, error: unknown): Problem {
  return { file, message: reasonOf(error).replace(`${file}: `, '') };
}

/** Shares rules out over a target's main file and its path-scoped ones, which include those that have lost theirs. */
function spread(context: Context, main: Destination, rules: OutgoingRule[]): [Destination, OutgoingRule[]][] {
  const scoped = main.level === 'project' ? TARGETS[main.target].scoped : undefined;
  if (!scoped) return [[main, rules]];
  const files = new Map<string, [Destination, OutgoingRule[]]>([[main.file, [main, []]]]);
  for (const file of scopedFilesOf(context, main)) files.set(file, [{ ...main, file }, []]);
  for (const rule of rules) {
    const file = rule.globs.length
      ? join(context.root, scoped.folder, scopedName(rule.globs) + scoped.suffix)
      : main.file;
    const share = files.get(file) ?? [{ ...main, file, head: scoped.head(rule.globs) }, []];
    share[1].push(rule);
    files.set(file, share);
  }
  return [...files.values()];
}

/** The hash keeps apart globs that differ only in punctuation. */
function scopedName(globs: string[]): string {
  return `${SCOPED_PREFIX}${nameOf(globs.join(' '))}-${hash(globs.join(',')).slice(0, 6)}`;
}

function isAlreadyStated({ root }: Context, { statedIn }: OutgoingRule, { target, file }: Destination): boolean {
  if (!statedIn) return false;
  return READ_BY_CLAUDE_ALONE.includes(target) || realFile(resolve(root, statedIn)) === realFile(file);
}
