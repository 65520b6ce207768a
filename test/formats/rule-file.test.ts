import fc from 'fast-check';
import matter from 'gray-matter';
import { describe, expect, test } from 'vitest';
import { parseRuleFile, renderRuleFile } from '../../lib/formats/rule-file.ts';
import { updateRuleFile } from '../../lib/formats/rule-update.ts';
import { ruleOf } from '../../lib/rules/body.ts';
import { createInstinct } from '../../lib/rules/create.ts';
import { Refusal } from '../../lib/rules/refusal.ts';
import { damaged, fixture, markup, SAVED_AS } from './samples.ts';

const NOW = new Date('2026-09-01T00:00:00Z');
const YAML = fixture('rules/yaml.md');
const BOLD = fixture('rules/bold-key.md');
const parse = (text, modified = NOW) => parseRuleFile(text, { name: 'my-rule', modified });
const read = (text) => parse(text).instinct;

describe('reading', () => {
  test('takes every field of the YAML form', () => {
    expect(parse(YAML).form).toBe('yaml');
    expect(read(YAML)).toMatchObject({
      id: 'INS-20260719-a3f9',
      status: 'candidate',
      confidence: 0.5,
      score: { confirmations: 1, last_applied_at: '2026-07-19T09:30:00.000Z' },
      signals: { trigger_patterns: ['*.py', 'ruff'] },
      evidence: [{ session: '2026-07-19', kind: 'correction' }],
      body: '## Operational Rule\nAlways run ruff after editing a Python file.\n',
    });
  });

  test('takes the bold-key form, and says which fields it had', () => {
    const { instinct, form, given } = parse(BOLD);
    expect(form).toBe('bold-key');
    expect(given).toEqual(['confidence', 'created_at', 'updated_at', 'failure_mode', 'curator_approved', 'source']);
    expect(instinct).toMatchObject({
      confidence: 0.8,
      status: 'active',
      score: { last_applied_at: '2026-08-23T00:00:00.000Z' },
    });
    expect(ruleOf(instinct.body)).toBe('Small commits: Keep each commit to one change. Split refactors from fixes.');
    expect(read(BOLD.replaceAll('**:', ':**'))).toEqual(instinct);
    expect(read(BOLD.replace('none', 'other-rule')).status).toBe('archived');
  });

  test('takes plain text as a stated rule, with the same id in every clone', () => {
    const { instinct, form } = parse('**Note:** never use var.\n');
    expect([form, instinct.confidence, instinct.status]).toEqual(['plain', 0.75, 'memory']);
    expect(parse('**Note:** never use var.\r\n', new Date(5)).instinct.id).toBe(instinct.id);
  });

  test.each(SAVED_AS)('gives the clean result for a file with %s', (_, save) => {
    expect(parse(save(YAML))).toEqual(parse(YAML));
    expect(parse(save(BOLD))).toEqual(parse(BOLD));
  });

  test("reads a guard's keys in any case", () => {
    const { guard } = read('---\nGuard:\n  Kind: command\n  unlessAsked: true\n---\nNever commit.');
    expect(guard).toEqual({ kind: 'command', unless_asked: true });
  });

  test.each(['"0.5"', '0,5', '.5', '50%'])('reads the confidence %s', (written) => {
    expect(read(YAML.replace('0.50', written)).confidence).toBe(0.5);
  });

  test.each(['1234e56', '12:30', '007', '2026-07-19', '0x1f'])('keeps the id %s as text', (id) => {
    expect(read(`---\nid: ${id}\n---\nUse tabs.`).id).toBe(id);
  });

  test.each([
    [
      YAML.replace('0.50', '1.3').replace('21', '0'),
      'confidence is 1.3, expected 0 to 1; score.half_life_days is 0, expected a number above 0',
    ],
    [YAML.replace('candidate', 'maybe'), 'status is "maybe", expected one of candidate, active, memory, archived'],
    [YAML.replace('type: feedback', 'Confidence: 0.9'), 'confidence is given twice with different values'],
    [YAML.replace('type: feedback', 'type: a: b'), 'not valid YAML at line 5 (type: a: b)'],
    [BOLD.replace('2026-07-19', '01/02/2026'), 'created_at is "01/02/2026", which could be 2026-01-02 or 2026-02-01'],
    ['Use:\n<<<<<<< HEAD\ntabs\n=======\nspaces\n>>>>>>> theirs\n', 'has git conflict markers from line 2'],
    ['---\nconfidence: 0.8\nUse tabs.', 'the frontmatter is never closed'],
    ['---\nloop: &a [*a]\n---\nUse tabs.', 'aliases that expand without end'],
    ['---\nconfidence: 0.8\n---\n', 'holds no rule'],
    ['x'.repeat(300_000), 'is over the limit of 256 KB'],
  ])('names the cause of fault %#, on every read', (text, message) => {
    expect(() => parse(text)).toThrow(message);
    expect(() => parse(text)).toThrow(message);
  });

  test.each(['---js', '---javascript', '--- JS', '---coffee', '\ufeff\n---js', '---\njs', '---\nid: !!js/function'])(
    'never runs frontmatter that opens with %j',
    (opening) => {
      expect(() => parse(`${opening}\n(globalThis.ran = { id: 'x' })\n---\nUse tabs.`)).toThrow(Refusal);
      expect(globalThis.ran).toBeUndefined();
    },
  );

  test('gives a valid rule that survives a rewrite, or a refusal, for any damaged file', () => {
    fc.assert(
      fc.property(damaged([YAML, BOLD]), (text) => {
        let instinct: ReturnType<typeof read>;
        try {
          instinct = read(text);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
          return;
        }
        const changed = { ...instinct, confidence: 0.9, score: { ...instinct.score, failures: 3 } };
        expect(read(updateRuleFile(changed, text))).toEqual(changed);
      }),
      { numRuns: 400 },
    );
  });
});

describe('writing', () => {
  test('leaves an unchanged file as it is, byte for byte', () => {
    expect(updateRuleFile(read(YAML), YAML)).toBe(YAML);
  });

  test('rewrites only the lines that changed', () => {
    const edited = YAML.replace('confidence: 0.50', '# Agreed in review\nconfidence: 0.50 # for now\nowner: platform')
      .replace('  failures: 0', '  # never yet\n  failures: 0\n  mood: calm')
      .replace('    kind: correction', '    kind: correction # loud');
    const before = read(edited);
    const added = { session: 's2', kind: 'stated', summary: 'Again', ts: NOW.toISOString() };
    const after = {
      ...before,
      confidence: 0.75,
      score: { ...before.score, failures: 2 },
      evidence: [...before.evidence, added],
    };
    expect(updateRuleFile(after, edited)).toBe(
      edited
        .replace('0.50 #', '0.75 #')
        .replace('failures: 0', 'failures: 2')
        .replace(
          'lineage:',
          `  - session: "s2"\n    kind: stated\n    summary: "Again"\n    ts: "${added.ts}"\nlineage:`,
        ),
    );
  });

  test('adds and removes keys', () => {
    const guarded = updateRuleFile({ ...read(YAML), guard: { kind: 'command', commands: ['npm'] } }, YAML);
    expect(read(guarded).guard).toEqual({ kind: 'command', commands: ['npm'] });
    expect(updateRuleFile({ ...read(guarded), guard: undefined }, guarded)).toBe(YAML);
  });

  test.each([
    ['bold-key', BOLD, '"2"'],
    ['flow-style', '---\n{ confidence: 0.8, Schema version: 2 }\n---\nUse tabs.\n', '2'],
  ])('keeps the unknown keys of a %s file', (_, text, value) => {
    const changed = { ...read(text), confidence: 0.9 };
    expect(updateRuleFile(changed, text)).toContain(`\nSchema version: ${value}\n`);
    expect(read(updateRuleFile(changed, text))).toEqual(changed);
  });

  test('writes down what it derived, so that a later edit or copy does not change the id or dates', () => {
    const text = '---\nconfidence: 0.8\n---\nUse tabs.\n';
    const saved = updateRuleFile(read(text), text).replace(/Use tabs.\n$/, 'Use spaces.\n');
    expect(parse(saved, new Date(0)).instinct).toMatchObject({ id: read(text).id, created_at: NOW.toISOString() });
  });

  test.each([
    '---\nconfidence: 1\n---\nUse tabs.\n',
    '---js\nglobalThis.ran = 1\n---\n',
    '**Confidence**: 1\nUse tabs.',
  ])('gives back rule text that looks like frontmatter: %j', (body) => {
    const instinct = { ...createInstinct('x', NOW), description: body, body };
    expect(read(renderRuleFile(instinct))).toEqual(instinct);
    expect(read(updateRuleFile(instinct, YAML))).toEqual(instinct);
    expect(globalThis.ran).toBeUndefined();
  });

  test('gives back any text in any field, to us and to another YAML reader', () => {
    const anyText = fc.oneof(markup, fc.string({ unit: 'binary' })).map((text) => `${text}x`);
    fc.assert(
      fc.property(anyText, anyText, (rule, summary) => {
        const evidence = [{ session: summary, kind: 'stated', summary, ts: NOW.toISOString() }];
        const instinct = { ...createInstinct(rule, NOW), id: summary, evidence, guard: { [rule]: [summary] } };
        const text = renderRuleFile(instinct);
        expect(read(text)).toEqual(instinct);
        expect(matter(text, {}).data.evidence).toEqual(evidence);
      }),
      { numRuns: 300 },
    );
  });
});
