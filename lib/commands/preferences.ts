import { badgeOf, entryOf, headingOf, renderEntries } from '../formats/sync/entries.ts';
import type { Context } from '../store/context.ts';
import { statusOf } from './status.ts';
import type { Summary } from './summary.ts';

export type Preference = Summary & { preference: string; badge: string };

export type Preferences = {
  project: string;
  paused: boolean;
  /** The surest first. */
  preferences: Preference[];
  /** How many more matched. */
  omitted: number;
  /** All that are in use, whatever was asked for. */
  categories: string[];
};

type Query = { category?: string; minConfidence: number; limit: number };

/** The rules that bear on a project, without those that a narrower rule overrides. */
export function preferencesOf(context: Context, { category, minConfidence, limit }: Query): Preferences {
  const { project, paused, instincts } = statusOf(context);
  const rules = instincts.filter(({ shadowedBy }) => !shadowedBy);
  // A category also answers to the heading that sync lists it under.
  const isAsked = (rule: Summary): boolean =>
    !category || [rule.category, headingOf(rule.category)].map(spelling).includes(spelling(category));
  const matching = rules.filter((rule) => rule.confidence >= minConfidence && isAsked(rule));
  return {
    project,
    paused: Boolean(paused),
    preferences: matching.slice(0, limit).map(preferenceOf),
    omitted: Math.max(0, matching.length - limit),
    categories: [...new Set(rules.map((rule) => rule.category))].sort(),
  };
}

/** The rules in force, as Markdown for an agent to follow. */
export function rulesDocument(context: Context): string {
  const { paused, instincts } = statusOf(context);
  if (paused) return 'Instincts is paused, so no rule applies.';
  const entries = instincts.filter(({ active }) => active).map((rule) => entryOf({ ...rule, text: rule.rule }));
  return renderEntries(entries) || 'No rule applies here yet.';
}

function preferenceOf(summary: Summary): Preference {
  return { ...summary, preference: summary.rule, badge: badgeOf(summary.confidence) };
}

function spelling(category: string): string {
  return category.toLowerCase().replace(/[\s_-]+|s$/g, '');
}
