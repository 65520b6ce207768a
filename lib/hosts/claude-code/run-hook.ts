// What every hook does around its action. On any fault it prints nothing, exits 0, and leaves the cause for `doctor`.

import { rootOf } from '../../project/root.ts';
import { codeOf } from '../../rules/refusal.ts';
import type { SessionContext, Views } from '../../session/views/views.ts';
import { readCache } from '../../store/cache.ts';
import type { Context } from '../../store/context.ts';
import { recordFault } from '../../store/faults.ts';
import { checkFormat } from '../../store/format.ts';
import { takeNotices } from '../../store/notices.ts';
import { openSession } from '../../store/session.ts';
import { storeHomeOf } from './folders.ts';
import { claudeCode } from './host.ts';
import { CALL_TOO_LARGE, type Payload, parsePayload, readStandardInput } from './payload.ts';
import { mergeReplies, printReply, type Reply } from './reply.ts';

export type HookAction = (payload: Payload, context: SessionContext) => Promise<Reply | undefined>;

/** A working tree whose project is not yet known, and its cached head if that is still good. */
export type Refresh = (tree: Omit<Context, 'slug'>, head: Views['head'] | undefined) => Promise<Views | undefined>;

export type HookOptions = {
  /** Other events that the same script serves. */
  also?: string[];
  /** The host does not show this event's notices, so they are left for the next hook. */
  mute?: boolean;
  /** The one fault that is worth a notice, since a guard would otherwise be skipped unseen. */
  ifCallTooLarge?: string;
  /** Builds the views where the cached ones will not do. */
  refresh?: Refresh;
};

export async function runHook(event: string, action: HookAction, options: HookOptions = {}): Promise<void> {
  let home: string | undefined;
  try {
    home = storeHomeOf(process.env);
    const payload = parsePayload(readStandardInput());
    const context = await locate(home, payload, options.refresh ?? rebuildIfMissing);
    const reply = await action(payload, context);
    const queued = options.mute ? [] : takeNotices(context).map((notice) => ({ notice }));
    printReply(
      options.also?.find((name) => name === payload.hook_event_name) ?? event,
      mergeReplies([reply, ...queued]),
    );
  } catch (error) {
    if (home) recordFault(home, event, error);
    if (options.ifCallTooLarge && codeOf(error) === CALL_TOO_LARGE)
      printReply(event, { notice: options.ifCallTooLarge });
  }
}

async function locate(home: string, { cwd, session_id: session }: Payload, refresh: Refresh): Promise<SessionContext> {
  checkFormat(home);
  const now = new Date();
  const root = rootOf(cwd, process.env.CLAUDE_PROJECT_DIR);
  const { env } = process;
  const host = claudeCode(env);
  const tree = { home, host, env, configDir: host.configDir, cwd, root, now, session, actor: 'user' as const };
  const cached = readCache<Views['head']>(home, root, 'head', now);
  const built = await refresh(tree, cached);
  const head = built?.head ?? cached;
  if (!head) throw new Error('no view of the rules could be built');
  return { ...tree, tree: root, root: head.root, slug: head.slug, head, built, log: openSession(home, session, now) };
}

const rebuildIfMissing: Refresh = async (tree, head) =>
  head ? undefined : (await import('../../session/views/rebuild.ts')).rebuild(tree);
