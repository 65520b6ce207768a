import { describe, expect, it } from 'vitest';
import { confidenceOn } from '../../lib/report/data.ts';
import { historyOf } from '../../lib/report/history.ts';
import { confidenceAt, DAY_MS } from '../../lib/rules/decay.ts';
import { sampleRules } from './sample.ts';

const NOW = Date.parse('2026-06-01T12:00:00Z');
const rules = sampleRules(20, NOW);
const ruleWith = (words) => rules.find(({ body }) => body.includes(words));
const daysAgo = (rule, days) =>
  days.map((day) => confidenceOn({ history: historyOf(rule, NOW) }, NOW - day * DAY_MS).toFixed(2));

describe("a rule's history", () => {
  it('climbs a step with each piece of evidence, from nothing', () => {
    expect(daysAgo(ruleWith('restate the code'), [60, 50, 20, 1])).toEqual(['0.00', '0.75', '0.80', '0.90']);
  });

  it('shows decay after the week of grace, and a contradiction', () => {
    expect(daysAgo(ruleWith('`Result`'), [34, 28.5, 6])).toEqual(['0.80', '0.80', '0.40']);
    expect(daysAgo(ruleWith('snapshot'), [9, 7])).toEqual(['0.75', '0.38']);
  });

  it('ends at the present confidence, or at nothing once the rule was forgotten', () => {
    for (const rule of rules) {
      const present = rule.status === 'archived' ? 0 : confidenceAt(rule, new Date(NOW));
      expect(historyOf(rule, NOW).at(-1).confidence).toBeCloseTo(present);
    }
  });

  it('starts at creation for a rule without usable evidence', () => {
    const rule = ruleWith('named exports');
    const undated = { ...rule, evidence: [{ ...rule.evidence[0], ts: 'last spring' }] };
    expect(daysAgo(undated, [56, 54, 0])).toEqual(['0.00', '0.75', '0.75']);
  });
});
