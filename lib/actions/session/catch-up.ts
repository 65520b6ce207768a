// Keeps the agent's picture of the rules true while a session runs.

import { touchedBy } from '../../brief/touches.ts';
import { clip } from '../../instinct/body.ts';
import { commandLine } from '../../instinct/command-line.ts';
import { type HookPlace, viewOf } from '../views/views.ts';

/** What one hook may add in mid-session. */
const MOST_CHARS = 1_500;
const MOST_CUED = 5;

/** Tells the agent of rules that came or went since it was last told. */
export async function catchUp(place: HookPlace): Promise<string | undefined> {
  const records = place.log.read('told');
  const stamp = records.findLast((record) => record.stamp)?.stamp;
  const isCurrent = records.findLast((record) => record.stamp || record.learned)?.stamp === place.head.stamp;
  if (records.length === 0 || isCurrent) return undefined;
  const retraction = await retract(place);
  const { told, lines } = await viewOf(place, 'brief');
  const known = toldRules(place);
  // A session that began before we were installed has had no brief to catch up on.
  const arrived = stamp ? Object.keys(lines).filter((id) => known[id] !== told[id]) : [];
  const rules = Object.fromEntries(arrived.map((id) => [id, told[id] ?? null]));
  if (stamp) place.log.append('told', { rules, stamp: place.head.stamp });
  const arrival =
    arrived.length > 0 && ['Instincts, rules now in force:', ...arrived.map((id) => lines[id])].join('\n');
  return [retraction, arrival].filter(Boolean).join('\n');
}

/** Takes back the rules that the agent was given and that are no longer active as they were. */
export async function retract(place: HookPlace): Promise<string | undefined> {
  const active = await viewOf(place, 'active');
  const gone = Object.entries(toldRules(place)).filter(([id, text]) => text !== null && active[id] !== text);
  if (gone.length === 0) return undefined;
  place.log.append('told', { rules: Object.fromEntries(gone.map(([id]) => [id, null])) });
  if (place.head.paused) return 'Instincts is paused: the rules that it gave you no longer apply.';
  const lines = gone.map(([, text]) => `- ${text}`);
  return clip(
    ['Instincts: retracted. These rules no longer apply, so disregard them:', ...lines].join('\n'),
    MOST_CHARS * 2,
  );
}

/** Gives the rules that a prompt or file touches and that the agent does not have, each once a session. */
export async function cue(
  place: HookPlace,
  touch: { text?: string; path?: string },
  agent = '',
): Promise<string | undefined> {
  if (!place.head.hasCues) return undefined;
  const touched = (await viewOf(place, 'cues')).filter(touchedBy(touch));
  if (touched.length === 0) return undefined;
  const known = agent ? {} : toldRules(place);
  const given: typeof touched = [];
  let room = MOST_CHARS;
  for (const rule of touched) {
    if (rule.ask || known[rule.id] || given.length === MOST_CUED || (given.length > 0 && rule.text.length > room))
      continue;
    if (agent && !place.log.once(`cue ${agent} ${rule.id}`)) continue;
    given.push(rule);
    room -= rule.text.length;
  }
  const lines = given.map(({ text, label = '' }) => `- ${text}${label}`);
  if (given.length > 0) lines.unshift('Instincts, rules that bear on this:');
  if (given.length > 0 && !agent)
    place.log.append('told', { rules: Object.fromEntries(given.map(({ id, text }) => [id, text])) });
  const unsure = touch.text ? touched.find(({ id, ask }) => ask && place.log.once(`ask ${id}`)) : undefined;
  if (unsure) {
    lines.push(
      `Instincts has an unconfirmed guess, which you must not apply: "${unsure.text}" If it matters here, you may ` +
        `ask the user, and on a yes run \`${commandLine('confirm', unsure.id)}\`.`,
    );
  }
  return lines.join('\n');
}

function toldRules({ log }: HookPlace): Record<string, string | null> {
  const records = log.read('told');
  const since = Math.max(
    0,
    records.findLastIndex(({ fresh }) => fresh),
  );
  return Object.assign({}, ...records.slice(since).map(({ rules }) => rules));
}
