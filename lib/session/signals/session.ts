import { habitSignals } from '../../detect/signals/habits.ts';
import { type Objection, objectionSignals } from '../../detect/signals/objections.ts';
import { SIGNIFICANT, type Signal } from '../../detect/signals/signal.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { redact } from '../../rules/secrets.ts';
import type { Context } from '../../store/context.ts';
import { orRecordFault } from '../../store/faults.ts';
import { readObjections } from '../../store/objections.ts';
import { pausedIn } from '../../store/pause.ts';
import { openSession } from '../../store/session.ts';
import { type Transcripts, transcriptsOf } from '../../store/transcripts.ts';
import { recordReEdits, revisionsIn } from './re-edits.ts';
import { touchedFiles } from './touched.ts';

const MOST_SIGNALS = 12;
const DESCRIBED_RE_EDITS = 10;

/**
 * What the user did in a session, the most significant first. Their re-edits and refusals are all there, though one
 * seen once or twice scores below `SIGNIFICANT`. A habit below it is noise, and is left out.
 */
export function sessionSignals(context: Context, session = context.session): Signal[] {
  const transcripts = transcriptsOf(context);
  const log = openSession(context, session);
  const transcript = transcripts.find(session);
  if (transcript && !pausedIn(context)) {
    orRecordFault(context.home, 'signals', () =>
      recordReEdits({ ...context, session }, transcripts, transcript, touchedFiles(log)),
    );
  }
  const moments = log.read('prompt', 'call');
  const habits = habitSignals(moments, session).filter(({ significance }) => significance >= SIGNIFICANT);
  return [...objectionSignals(described(transcripts, readObjections(context)), session, moments), ...habits]
    .sort((one, other) => other.significance - one.significance)
    .slice(0, MOST_SIGNALS);
}

/** The store holds no file contents, so the changed lines come from the transcript and the file, while both last. */
function described(transcripts: Transcripts, objections: Objection[]): Objection[] {
  const latest = objections.filter(({ file }) => file).slice(-DESCRIBED_RE_EDITS);
  const quoted = (line: string): string => `"${clip(oneLine(redact(line)), 120)}"`;
  return objections.map((objection) => {
    const transcript = latest.includes(objection) && transcripts.find(objection.session);
    const revisions = transcript && objection.file ? revisionsIn(transcripts, transcript, objection.file) : [];
    const changes = revisions.map(
      ({ wrote, now }) => `${quoted(wrote)} ${now ? `became ${quoted(now)}` : 'was reworked'}`,
    );
    return changes.length > 0 ? { ...objection, example: `${objection.example}: ${changes.join('; ')}` } : objection;
  });
}
