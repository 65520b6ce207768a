import { isCancel, log, select } from '@clack/prompts';
import { confirmRule } from '../commands/confirm.ts';
import type { Context } from '../commands/context.ts';
import { forgetRule } from '../commands/forget.ts';
import { mergeRules } from '../commands/merge.ts';
import { promoteRule } from '../commands/promote.ts';
import { type Review, reviewOf } from '../commands/review.ts';
import { oneLine } from '../rules/body.ts';
import { commandLine } from '../rules/command-line.ts';
import { Refusal } from '../rules/refusal.ts';

type Item = Review['instincts'][number];
type Offer = { label: string; command: string; run(context: Context): Promise<unknown> };

/** What the user may do about a rule, each with the command that does it. */
export function offersFor({ id, concerns }: Item): Offer[] {
  const merges = concerns.flatMap(({ reason, other }) => (reason === 'similar' && other ? other : []));
  const promotions = concerns.flatMap(({ to }) => to ?? []);
  return [
    { label: 'keep', command: commandLine('confirm', id), run: (context) => confirmRule(context, id) },
    ...merges.map((into) => ({
      label: 'merge',
      command: commandLine('merge', [id, into]),
      run: (context: Context) => mergeRules(context, id, into),
    })),
    { label: 'archive', command: commandLine('forget', id), run: (context) => forgetRule(context, id) },
    ...promotions.map((to) => ({
      label: `promote to ${to}`,
      command: commandLine('promote', id, to === 'global' ? '--global' : ''),
      run: (context: Context) => promoteRule(context, id, { global: to === 'global' }),
    })),
  ];
}

/** Asks about one rule at a time. The review is read anew after each answer, which may settle other rules too. */
export async function walkReview(context: Context): Promise<number> {
  const asked = new Set<string>();
  let changes = 0;
  for (;;) {
    const here = { ...context, now: new Date() };
    const item = reviewOf(here).instincts.find(({ id }) => !asked.has(id));
    if (!item) return changes;
    asked.add(item.id);
    const offers = offersFor(item);
    const reasons = item.concerns.map(({ reason, detail }) => `${reason}: ${oneLine(detail)}`);
    const choice = await select({
      message: [`${item.rule} (${item.confidence.toFixed(2)}, ${item.scope})`, ...reasons].join('\n'),
      options: [
        { value: -1, label: 'decide later' },
        ...offers.map(({ label, command }, value) => ({ value, label, hint: command })),
      ],
    });
    if (isCancel(choice)) return changes;
    try {
      if (await offers[choice]?.run(here)) changes++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      log.warn(error.message);
    }
  }
}
