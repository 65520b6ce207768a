import { clip, oneLine } from '../body.ts';
import { meaningOf } from '../meaning.ts';
import { Refusal } from '../refusal.ts';
import { compare } from '../similarity.ts';
import type { Answers, Known } from './model.ts';

/** In UTF-8 bytes, so that a few Chinese characters count as much as a few English words. */
const SCENARIO_BYTES = 20;
const CONTEXT_BYTES = 6;

/** Refuses an answer that only claims a judgement: an unknown id, a bare "yes", the rule said again. */
export function checkAnswers(answers: Answers, rule: string, others: Known[]): void {
  const { conflicts, coveredBy, overlaps, fires, harm, contexts = [] } = answers;
  for (const [option, id] of Object.entries({ conflicts, 'covered-by': coveredBy, overlaps })) {
    if (id === undefined || isNo(id) || namedRule(others, id)) continue;
    throw new Refusal(`--${option} is "${shown(id)}", expected "none" or the id of another rule that applies here.`);
  }
  for (const [option, scenario] of Object.entries({ fires, harm })) {
    if (scenario === undefined || isNo(scenario)) continue;
    if (bytesOf(scenario) < SCENARIO_BYTES || saySame(scenario, rule)) {
      throw new Refusal(`--${option} is "${shown(scenario)}", expected a concrete scenario in one sentence, or "no".`);
    }
  }
  for (const [index, context] of contexts.entries()) {
    if (bytesOf(context) < CONTEXT_BYTES || contexts.slice(0, index).some((other) => saySame(other, context))) {
      throw new Refusal(`--context is "${shown(context)}", expected a few words, and another setting each time.`);
    }
  }
}

export function isNo(answer: string): boolean {
  return /^(?:no|none)\.?$/i.test(answer.trim());
}

export function namedRule(rules: Known[], reference: string | undefined): Known | undefined {
  const wanted = reference?.trim().toLowerCase();
  return rules.find(({ id, instinct }) => id.toLowerCase() === wanted || instinct.name.toLowerCase() === wanted);
}

function saySame(a: string, b: string): boolean {
  return compare(meaningOf(a), meaningOf(b)).relation === 'same';
}

function bytesOf(text: string): number {
  return Buffer.byteLength(text.trim());
}

function shown(text: string): string {
  return clip(oneLine(text), 60);
}
