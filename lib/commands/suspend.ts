import { named } from '../guards/mention.ts';
import { commandLine } from '../rules/command-line.ts';
import { Refusal } from '../rules/refusal.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { findLiveRule } from '../store/find-rule.ts';
import { queueNotice } from '../store/notices.ts';
import { recentPrompts } from '../store/recent-sessions.ts';
import type { Rule } from '../store/rule.ts';

const KEPT_SESSIONS = 10;

/** Lifts a rule for one session: the one that runs this or, from a terminal, the project's most recently active. */
export async function suspendRule(context: Context, reference: string): Promise<{ rule: Rule; session: string }> {
  const session = context.session === 'terminal' ? recentPrompts(context)[0]?.session : context.session;
  const suspended = await change(context, { label: 'suspend' }, (draft) => {
    const rule = findLiveRule(draft.rules, reference);
    if (!session) throw new Refusal(`This project has had no session yet, so there is none to suspend ${rule.id} in.`);
    const sessions = rule.instinct.suspended_in ?? [];
    if (sessions.includes(session)) return { rule, session };
    const suspended_in = [...sessions, session].slice(-KEPT_SESSIONS);
    return { rule: draft.update(rule, { ...rule.instinct, suspended_in }), session };
  });
  const { rule } = suspended;
  if (context.actor === 'agent')
    queueNotice(
      context,
      `Instincts: ${named(rule)} is suspended for this session. Undo: ${commandLine('undo', rule.id)}`,
    );
  return suspended;
}
