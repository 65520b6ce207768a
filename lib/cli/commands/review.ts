import type { Command } from 'commander';
import { completeRule, type Review, reviewOf } from '../../commands/review.ts';
import { commandLine } from '../../rules/command-line.ts';
import { handle } from '../command.ts';
import { offersFor, walkReview } from '../review-walk.ts';
import { changeOutput } from '../rule-output.ts';

type Options = Partial<Record<'failureMode' | 'why' | 'wrong' | 'right', string>>;

export function define(command: Command): void {
  command
    .argument('[id]', 'one rule: list only its concerns, or give it the details below')
    .option('--failure-mode <text>', 'what goes wrong without it')
    .option('--why <text>', 'the reason for it')
    .option('--wrong <example>', 'something that breaks it')
    .option('--right <example>', 'something that follows it');
  handle<Options>(
    command,
    async ({ context, args: [id], options: { failureMode, why, wrong, right }, interactive }) => {
      if (failureMode ?? why ?? wrong ?? right) {
        if (id === undefined) return command.error("error: missing required argument 'id'");
        const rule = await completeRule(context, id, failureMode, { why, wrong, right });
        return changeOutput(context, 'Completed', { rule }, [`Next: ${commandLine('gate review', rule.id)}`]);
      }
      const review = reviewOf(context, id);
      if (!interactive || id || review.instincts.length === 0) return { json: review, text: reviewText(review) };
      const changes = await walkReview(context);
      return {
        json: {},
        text: changes > 0 ? `Changed ${changes}. "instincts undo" reverses the latest.` : 'Nothing was changed.',
      };
    },
  );
}

function reviewText({ instincts, problems }: Review): string {
  // Hooks record without the gate, so that alone is common, and takes one line.
  const isOnlyUnapproved = ({ concerns }: Review['instincts'][number]): boolean => concerns[0]?.reason === 'unapproved';
  const pressing = instincts
    .filter((item) => !isOnlyUnapproved(item))
    .flatMap((item) => [
      `${item.id}  ${item.rule} (${item.confidence.toFixed(2)}, ${item.scope})`,
      ...item.concerns.map(({ reason, detail, other }) => `  ${reason}: ${detail}${other ? ` (${other})` : ''}`),
      ...offersFor(item).map(({ label, command }) => `  → ${label}: ${command}`),
      '',
    ]);
  const listed = (title: string, waits: boolean): string[] => {
    const rules = instincts.filter((item) => isOnlyUnapproved(item) && waits === (item.status === 'candidate'));
    return rules.length > 0 ? [title, ...rules.map(({ id, rule }) => `  ${id}  ${rule}`), ''] : [];
  };
  const lines = [
    ...pressing,
    ...listed('Not applied, for want of evidence. "instincts confirm <id>" applies one:', true),
    ...listed('Unapproved, which does not stop them working. "instincts gate review <id>" judges one:', false),
    ...problems.map(({ file, message }) => `Cannot be read: ${file}: ${message}`),
  ];
  return lines.length > 0 ? lines.join('\n') : 'No rule needs a review.';
}
