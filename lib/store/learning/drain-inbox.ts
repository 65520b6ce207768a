// Rules from a prompt that could not wait for the lock. The next hook or command records them.
import { existsSync } from 'node:fs';
import { change } from '../change.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../draft.ts';
import { recordFault } from '../faults.ts';
import { type Library, readLibrary } from '../library.ts';
import type { LockTimeout } from '../lock.ts';
import { withShadows } from '../precedence.ts';
import { findProject } from '../projects.ts';
import { enqueue, inboxDir, waiting } from '../queue.ts';
import { learn, type RuleReport } from './learn.ts';

type PendingRules = { root: string; session: string; lessons: RuleReport[] };

export function leaveInInbox({ home, root, session, now }: Context, lessons: RuleReport[]): void {
  enqueue(inboxDir(home), `${now.getTime()}-${process.pid}`, { root, session, lessons } satisfies PendingRules);
}

export async function drainInbox(context: Context, lockTimeout?: LockTimeout): Promise<void> {
  for (const { file, item } of waiting<PendingRules>(inboxDir(context.home))) {
    if (!existsSync(file)) continue;
    const from = item ? { ...context, root: item.root, session: item.session, actor: 'user' as const } : context;
    await change(from, { label: 'learn', seen: false, lockTimeout }, (draft) => {
      if (!existsSync(file)) return;
      for (const report of item?.lessons ?? []) learnQueued(draft, report);
      draft.steps.push({ remove: file });
    });
  }
}

/** The rules as they will be once the inbox is drained. Takes no lock and changes no rule file. */
export function libraryWithInbox(context: Context): Library {
  // The inbox first: a rule that is saved in between is then seen twice, which counts once.
  const queued = waiting<PendingRules>(inboxDir(context.home)).flatMap(({ item }) => item ?? []);
  const library = readLibrary(context);
  const draft = openDraft(context, library);
  try {
    for (const { root, lessons } of queued) {
      const isHere = findProject(context, root).slug === context.slug;
      for (const report of lessons) if (isHere || report.global) learnQueued(draft, report);
    }
  } catch (error) {
    // A rule that cannot be learned must not take the saved ones with it.
    recordFault(context.home, 'learning', error);
  }
  return draft.edits.length > 0 ? { ...library, rules: withShadows(draft.rules) } : library;
}

/** A rule's id follows from the time, and must be the same in every hook, or a retry would not be recognised. */
function learnQueued(draft: Draft, report: RuleReport): void {
  learn({ ...draft, context: { ...draft.context, now: new Date(report.evidence.ts) } }, report);
}
