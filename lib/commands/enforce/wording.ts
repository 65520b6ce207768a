// The one list that the user sees, in the host's question and in a terminal alike.
import { describeGuard } from '../../guards/describe.ts';
import type { Guard } from '../../guards/schema.ts';
import { clip, oneLine } from '../../rules/body.ts';
import type { Batch, Offer } from './batch.ts';
import type { Sharing } from './share.ts';

export const SHARE_QUESTION = 'Instincts: write your guards for the committed instruction files into the repository?';
export const QUESTION = 'Instincts: enforce these lines of your instruction files?';

export function effectOf(guards: Guard[]): string {
  return guards.map((guard) => describeGuard(guard)).join('; ');
}

export function offerText({ number, line, guards, partly, trial }: Offer): string {
  const details = [
    `It ${effectOf(guards)}.${partly ? ' The rest of the line stays advice.' : ''}`,
    line.within && `It holds only in ${line.within.join(', ')}.`,
    line.byAgent && 'The agent wrote this line.',
    line.scope === 'global' && 'It holds in every project.',
    line.held?.instinct.from_line?.id === line.id &&
      line.held.scope !== 'team' &&
      'It replaces the guard that this line has.',
    trial?.stopped &&
      `It would have stopped ${trial.stopped} of ${trial.calls} recent calls${trial.stopsMuch ? ', which is a lot' : ''}, such as: ${trial.examples[0]}`,
  ];
  const head = `${number}. ${line.file}:${line.line}  ${clip(oneLine(line.rule), 160)}`;
  return [head, ...details.flatMap((detail) => (detail ? `   ${oneLine(detail)}` : []))].join('\n');
}

export function armedText({ offers, passedOver }: Batch): string {
  return `Lines now enforced: ${offers.length}. Left as advice: ${passedOver.length}.`;
}

export function sharingText({ path, added, removed }: Sharing): string {
  return `${path}: ${added} added or changed, ${removed} removed.`;
}

export function sharedText(sharing: Sharing): string {
  if (sharing.ignored)
    return `${sharingText(sharing)} git ignores this file, so it will reach nobody until that changes.`;
  return `${sharingText(sharing)} Teammates get the guards once the file is committed.`;
}
