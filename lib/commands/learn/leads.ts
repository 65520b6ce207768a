import { detect } from '../../detect/detect.ts';
import { isLimited } from '../../detect/own-instruction.ts';
import type { Signal } from '../../detect/signals/signal.ts';
import { clausesOf } from '../../language/clauses.ts';
import { sentencesOf } from '../../language/sentences.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { nearest } from '../../rules/related.ts';
import { sessionSignals } from '../../session/signals/session.ts';
import type { Context } from '../../store/context.ts';
import { recentPrompts } from '../../store/recent-sessions.ts';
import type { Rule } from '../../store/rule.ts';
import { openSession } from '../../store/session.ts';
import { type Reaction, reactionIn, weaknessOfSignal } from './thresholds.ts';

/** Something in the session that may be a rule, if the model can word it. */
export type Lead = {
  kind: Reaction | 'instruction' | Signal['kind'];
  /** The user's words, or what they did. */
  text: string;
  /** For `--signal`. A lead without one is quoted. */
  signal?: string;
  examples?: string[];
  /** Why it cannot become a rule. */
  weakness?: string;
  /** The rule that already has it as evidence. */
  recorded?: { id: string; approved: boolean };
  similar: { id: string; rule: string; similarity: number }[];
  keys: string[];
};

const LEAD_CHARS = 300;
const ALIKE = 0.25;

/** In a terminal, the session to learn from is this project's latest. */
export function sessionOf(context: Context): string {
  return context.session === 'terminal' ? (recentPrompts(context)[0]?.session ?? context.session) : context.session;
}

/** Each run of /learn starts by saying whether it may propose global rules. */
export function startLearning(context: Context, projectOnly: boolean): void {
  if (projectOnly || isProjectOnly(context)) openSession(context).append('learning', { projectOnly });
}

export function isProjectOnly(context: Context): boolean {
  return openSession(context).read('learning').at(-1)?.projectOnly ?? false;
}

/** What the user said and did in this session, oldest first, each with the rules that are like it. */
export function leadsIn(context: Context, rules: Rule[]): Lead[] {
  const live = rules.filter(({ status }) => status !== 'archived');
  const prompts = openSession(context).read('prompt');
  const said = prompts.flatMap(({ text, key, project }) => (project === context.slug ? (leadOf(text, key) ?? []) : []));
  const done = sessionSignals(context, context.session).map((signal) => {
    const { kind, summary, id, examples, keys } = signal;
    return { kind, text: summary, signal: id, examples, weakness: weaknessOfSignal(signal), keys };
  });
  const distinct = said.filter((lead, index) => said.findIndex(({ text }) => text === lead.text) === index);
  return [...distinct, ...done].map((lead) => {
    const holder = rules.find(({ instinct }) =>
      lead.keys.every((wanted) => instinct.evidence.some(({ key }) => key === wanted)),
    );
    const similar = nearest(live, meaningOf(lead.text))
      .filter(({ rule, relation, similarity }) => rule === holder || relation !== 'unrelated' || similarity >= ALIKE)
      .slice(0, 3)
      .map(({ rule, similarity }) => ({ id: rule.id, rule: rule.text, similarity: Number(similarity.toFixed(2)) }));
    const weakness =
      holder?.status === 'archived'
        ? `${holder.id} has been archived (${holder.instinct.archived_because ?? 'faded'})`
        : undefined;
    return {
      ...lead,
      ...(weakness && { weakness }),
      similar,
      recorded: holder && { id: holder.id, approved: Boolean(holder.instinct.curator_approved) },
    };
  });
}

function leadOf(prompt: string, key: string): Pick<Lead, 'kind' | 'text' | 'keys' | 'weakness'> | undefined {
  if (/^\/(?:[\w-]+:)?learn\s*(?:--[\w-]+\s*)?$/.test(prompt)) return undefined;
  const { verdict, rules, clause } = detect(prompt);
  const [rule] = rules;
  // In a long brief these words are ordinary, so there only the detector is believed.
  const reaction = prompt.length <= LEAD_CHARS ? reactionIn(prompt) : undefined;
  if (verdict === 'none' && !reaction) return undefined;
  const kind =
    rule?.kind === 'stated'
      ? 'instruction'
      : rule?.kind === 'confirmation'
        ? 'confirmation'
        : (reaction ?? 'instruction');
  const words = prompt.length <= LEAD_CHARS ? prompt : (rule?.clause ?? clause ?? prompt);
  const isOneOff = verdict === 'none' && sentencesOf(prompt).flatMap(clausesOf).every(isLimited);
  const weakness = isOneOff ? 'one-off: the user limited it to the task in hand' : undefined;
  return { kind, text: clip(oneLine(words), LEAD_CHARS), keys: [key], weakness };
}
