// The part of the signals that runs in every hook. It only looks for a reason to load the rest.

import { recordFault } from '../../store/faults.ts';
import type { HookEvent } from '../event.ts';
import type { Reply } from '../reply.ts';
import type { SessionContext } from '../views/views.ts';
import { touchedFiles } from './touched.ts';

/** Searching this much again costs less than noting that it was searched. */
const RESCANNED_BYTES = 48 * 1024;

/** Where the host has no event for a refusal, the next event of any kind finds it in the transcript. */
export async function findRefusals(event: HookEvent, context: SessionContext): Promise<Reply | undefined> {
  const file = event.transcript;
  if (!file || event.agent || !context.host.scanForRefusals) return undefined;
  try {
    const from = context.log.latest('scanned', 1)[0]?.end ?? 0;
    const { start, end, mayHoldRefusal } = context.host.scanForRefusals(file, from);
    if (mayHoldRefusal || end - start > RESCANNED_BYTES)
      context.log.append('scanned', { end, paused: !!context.head.paused });
    if (!mayHoldRefusal || context.head.paused) return undefined;
    return await (await import('../refusal.ts')).recordRefusalsIn(file, start, event, context);
  } catch (error) {
    recordFault(context.home, 'signals', error);
    return undefined;
  }
}

export async function noticeReEdits(context: SessionContext, transcript: string | undefined): Promise<void> {
  try {
    const touched = transcript ? touchedFiles(context.log) : [];
    if (transcript && touched.length > 0)
      (await import('./re-edits.ts')).recordReEdits(context, await context.host.transcripts(), transcript, touched);
  } catch (error) {
    recordFault(context.home, 'signals', error);
  }
}
