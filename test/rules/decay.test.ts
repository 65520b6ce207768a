import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countOf, withEvidence } from '../../lib/rules/confidence.ts';
import { createInstinct } from '../../lib/rules/create.ts';
import { BANDS, confidenceAt, DAY_MS, nextBandChange, statusAt } from '../../lib/rules/decay.ts';

const START = new Date('2026-01-01T00:00:00Z');
const after = (days) => new Date(START.getTime() + days * DAY_MS);
const at = (confidence) => ({ ...createInstinct('Keep handlers small', START), confidence });
const confidences = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const days = fc.integer({ min: -50, max: 900 });
const bandOf = (confidence) => Object.values(BANDS).filter((start) => confidence >= start).length;

it('keeps a rule at exactly 0.7 for a week, halves it in 21 more days, and stops at the floor', () => {
  expect([7, 28, 900].map((day) => confidenceAt(at(0.7), after(day)))).toEqual([0.7, 0.35, 0.05]);
  expect([7, 8, 60].map((day) => statusAt(at(0.7), after(day)))).toEqual(['active', 'candidate', 'archived']);
});

it('never raises a confidence, even with the clock set back', () => {
  fc.assert(
    fc.property(confidences, days, fc.nat(100), (confidence, day, more) => {
      expect(confidenceAt(at(confidence), after(day))).toBeLessThanOrEqual(confidence);
      expect(confidenceAt(at(confidence), after(day + more))).toBeLessThanOrEqual(
        confidenceAt(at(confidence), after(day)),
      );
    }),
  );
});

it('knows to the second when a rule will change band', () => {
  fc.assert(
    fc.property(confidences, days, (confidence, day) => {
      const band = bandOf(confidenceAt(at(confidence), after(day)));
      const time = nextBandChange(at(confidence), after(day));
      expect(time === Infinity).toBe(band === 0);
      if (band === 0) return;
      expect([-1000, 1000].map((ms) => bandOf(confidenceAt(at(confidence), new Date(time + ms))))).toEqual([
        band,
        band - 1,
      ]);
    }),
  );
});

it('never lowers a confidence by new evidence, and bounds the evidence kept', () => {
  const kinds = fc.constantFrom('stated', 'correction', 'observed', 'implicit', 'pattern');
  fc.assert(
    fc.property(fc.array(kinds, { maxLength: 300, size: 'max' }), (list) => {
      let instinct = at(0);
      for (const kind of list) {
        const next = withEvidence(instinct, { session: 's', kind, summary: '', ts: START.toISOString() }, START);
        expect(next.confidence).toBeGreaterThanOrEqual(instinct.confidence);
        instinct = next;
      }
      expect(countOf(instinct, 'stated')).toBe(Math.min(40, list.filter((kind) => kind === 'stated').length));
    }),
    { numRuns: 20 },
  );
});
