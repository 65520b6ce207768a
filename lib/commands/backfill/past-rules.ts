// Finds the rules in what the user typed in the past.

import { type DetectedRule, detect } from '../../detect/detect.ts';
import type { Prompt } from '../../detect/signals/step.ts';
import { typedText } from '../../detect/typed.ts';
import { redact } from '../../rules/secrets.ts';
import { promptKey } from '../../session/user-words.ts';
import type { Context } from '../../store/context.ts';
import { type Tally, transcriptsOf } from '../../store/transcripts.ts';
import type { PastSession, ProjectFinder } from '../replay/past-sessions.ts';

/** Stands for the session of an old history entry, which names none. */
const NO_SESSION = 'history';
/** The history, the transcript and the hook each note one prompt at a time of their own. */
const SAME_PROMPT_MS = 60_000;

/** One rule in one prompt. A fork repeats the prompt under another session, so it may have several of each. */
export type PastRule = { project: Context; rule: DetectedRule; ts: number; sessions: string[]; keys: string[] };

/** A clause that may hold a rule, which only a model could tell. */
export type Hint = { project: Context; clause: string; session: string };

export type Search = {
  /** Oldest first. */
  pastRules: PastRule[];
  hints: Hint[];
  prompts: number;
  /** The sessions whose transcripts were read. */
  transcribed: Set<string>;
};

export function findPastRules(here: Context, sessions: PastSession[], projectOf: ProjectFinder, tally: Tally): Search {
  const search: Search = { pastRules: [], hints: [], prompts: 0, transcribed: new Set() };
  const byPrompt = new Map<string, PastRule[]>();
  const transcripts = transcriptsOf(here);
  const read = transcripts.reader(tally, 'prompts');
  for (const { transcript, folder } of sessions) {
    for (const step of read(transcript)) {
      if (step.kind !== 'prompt' || step.via === 'plan') continue;
      search.transcribed.add(step.session);
      if (step.copy) {
        for (const pastRule of byPrompt.get(step.id) ?? []) addSession(pastRule, step);
        continue;
      }
      const pastRules = pastRulesIn(step, () => projectOf(step.cwd || folder, folder), search);
      if (pastRules.length > 0) byPrompt.set(step.id, pastRules);
      search.pastRules.push(...pastRules);
    }
  }
  const transcribed = [...search.pastRules];
  for (const entry of transcripts.promptHistory(tally)) {
    if (search.transcribed.has(entry.session)) continue;
    const pastRules = pastRulesIn(
      { ...entry, session: entry.session || NO_SESSION },
      () => projectOf(entry.cwd),
      search,
    );
    search.pastRules.push(
      ...pastRules.filter(
        (pastRule) => !transcribed.some((other) => isSamePrompt(pastRule, other.rule.clause, other.ts)),
      ),
    );
  }
  search.pastRules.sort((one, other) => one.ts - other.ts);
  return search;
}

/** Whether these words at this time are the same prompt, noted somewhere else. */
export function isSamePrompt({ rule, ts }: PastRule, clause: string, time: number): boolean {
  return Math.abs(ts - time) < SAME_PROMPT_MS && isSameWords(rule.clause, clause);
}

/** Stored evidence may have been cut short. */
export function isSameWords(clause: string, stored: string): boolean {
  const [whole = '', start = ''] = [clause, stored].map(lettersOf);
  return stored.endsWith('…') ? whole.startsWith(start) : whole === start;
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function pastRulesIn(prompt: Prompt, project: () => Context, search: Search): PastRule[] {
  const { verdict, rules, clause } = detect(redact(typedText(prompt.text)));
  search.prompts++;
  if (verdict === 'maybe' && clause) search.hints.push({ project: project(), clause, session: prompt.session });
  return rules.map((rule) => addSession({ project: project(), rule, ts: prompt.ts, sessions: [], keys: [] }, prompt));
}

function addSession(pastRule: PastRule, { session, text, ts }: Prompt): PastRule {
  pastRule.sessions.push(session);
  pastRule.keys.push(promptKey(session === NO_SESSION ? `${session} ${ts}` : session, redact(typedText(text))));
  return pastRule;
}
