import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { gateBatch } from '../../../lib/commands/gate/batch.ts';
import { reviewRule, validateContent } from '../../../lib/commands/gate/gate.ts';
import { completeRule } from '../../../lib/commands/review.ts';
import { statusOf } from '../../../lib/commands/status.ts';
import { filesIn, sandbox } from '../../support/sandbox.ts';
import { ANSWER_FLAGS, ANSWERS, boldKey, evidenceFrom, MONEY, yaml } from './samples.ts';

const results = ({ stages }) => stages.map(({ result }) => result);
const CONTEXTS = ['a web shop', 'a payroll service', 'a billing script'];

describe('validating a proposed rule', () => {
  let box;
  let pnpm;
  const validate = (content, options = { answers: ANSWERS }) => validateContent(box.context(), content, options);

  beforeAll(async () => {
    box = sandbox({ files: { 'src/billing/tax.ts': '' } });
    pnpm = (
      await addRule(box.context(), { text: 'Use pnpm, not npm', fields: { failure_mode: 'Two lockfiles drift apart' } })
    ).rule;
    await addRule(box.context(), { text: 'Never use console.log' });
  });

  describe.each([
    ['bold-key', boldKey, { Confidence: 1.3 }, { Scope: 'global' }],
    ['YAML', yaml, { confidence: 1.3 }, { scope: 'global' }],
  ])('in %s form', (_, form, tooSure, global) => {
    it.each([
      ['a missing failure mode', { failure_mode: undefined }, 1, 'failure_mode'],
      ['a confidence of 1.3', tooSure, 1, '1.3'],
      ['a one-line body', { examples: '' }, 1, '1 line'],
      ['a 5 KB rule', { examples: `**Why:** ${'rounding adds up. '.repeat(290)}` }, 1, '4 KB'],
      ['a mere description', { rule: 'The build was slow last week.' }, 1, 'does not say what to do'],
      ['the opposite of an existing rule', { rule: 'Always use npm instead of pnpm.' }, 2, 'Contradicts INS-'],
      ['a repeat of an existing rule', { rule: "Don't use npm, use pnpm." }, 2, 'Already covered'],
      ['a rule that a broader one covers', { rule: 'Never use console.log in tests.' }, 2, 'broader INS-'],
      ['"be careful with files"', { rule: 'Be careful with files.' }, 3, 'vague'],
      [
        'a one-project rule proposed as global',
        { ...global, rule: 'Never edit src/billing/tax.ts.' },
        4,
        'one project',
      ],
    ])('rejects %s at its stage, with or without answers', (_, overrides, stage, cause) => {
      for (const answers of [undefined, { ...ANSWERS, contexts: CONTEXTS }]) {
        const { verdict, stages } = validate(form(overrides), { answers });
        expect(verdict).toBe('REJECTED');
        expect(stages).toHaveLength(stage);
        expect(stages.at(-1).result).toBe('FAIL');
        expect(stages.at(-1).issues.join()).toContain(cause);
      }
    });

    it('approves a good rule once it has been judged, and not before', () => {
      const unjudged = validate(form(), {});
      expect(results(unjudged)).toEqual(['PASS', 'NEEDS JUDGEMENT', 'NEEDS JUDGEMENT', 'PASS']);
      expect(unjudged.verdict).toBe('NEEDS JUDGEMENT');
      expect(unjudged.compareWith).toHaveLength(2);
      expect(validate(form())).toMatchObject({ verdict: 'APPROVED', scope: 'project' });
    });

    it('reads it the same with a BOM, CRLF and a leading blank line', () => {
      expect(validate(`\ufeff\r\n${form().replaceAll('\n', '\r\n')}`).verdict).toBe('APPROVED');
    });
  });

  it('lists every missing field, and names a date that is none', () => {
    expect(validate(MONEY).stages[0].issues).toHaveLength(6);
    expect(validate(boldKey({ Created: '2026-13-45' })).stages[0].issues.join()).toContain('2026-13-45');
  });

  it('does not count evidence towards the size', () => {
    const content = yaml({ evidence: evidenceFrom(...Array(90).fill('app')) });
    expect(content.length).toBeGreaterThan(5_000);
    expect(validate(content).verdict).toBe('APPROVED');
  });

  it('takes no stamp in the content for a judgement', () => {
    expect(validate(yaml({ curator_approved: '2026-07-19 (APPROVED)' }), {}).verdict).toBe('NEEDS JUDGEMENT');
  });

  it('warns of a shared failure mode and of missing examples', () => {
    const report = validate(yaml({ failure_mode: 'two lockfiles drift apart.', examples: '\n**Why:** Floats round.' }));
    expect(report.verdict).toBe('APPROVED WITH WARNINGS');
    expect(results(report)).toEqual(['PASS', 'WARN', 'WARN', 'PASS']);
  });

  it.each(['Write clean code', 'Handle errors properly', 'Follow best practices', 'Be careful with the database'])(
    'finds "%s" vague',
    (rule) => expect(results(validate(yaml({ rule })))[2]).toBe('FAIL'),
  );

  it.each([
    'Run `make clean` before a release',
    'Write a failing test before fixing a bug',
    'Use safe navigation for nullable fields',
  ])('does not take "%s" for vague', (rule) => expect(validate(yaml({ rule })).verdict).toBe('APPROVED'));

  it('runs the examples against the guard', () => {
    const rule = 'Never run `git push --force`.';
    const shown = validate(yaml({ rule, examples: '**Wrong:** `git push -f`\n**Right:** `git push`' }), {});
    expect(shown.stages[2].questions).toEqual([expect.stringContaining('--harm')]);
    const swapped = validate(yaml({ rule, examples: '**Wrong:** git push\n**Right:** git push --force' }));
    expect(swapped.stages[2]).toMatchObject({ result: 'FAIL', issues: [expect.stringContaining('Right example')] });
    expect(validate(yaml({ guard: '{ kind: command }' })).stages[2].issues.join()).toContain('cannot be armed');
  });

  it("rejects on the model's word too", () => {
    expect(validate(yaml(), { answers: { ...ANSWERS, conflicts: pnpm.id } }).stages).toHaveLength(2);
    for (const no of [{ fires: 'no' }, { harm: 'no' }, { consistent: false }]) {
      expect(results(validate(yaml(), { answers: { ...ANSWERS, ...no } }))).toEqual(['PASS', 'PASS', 'FAIL']);
    }
  });

  it.each([
    [{ conflicts: 'INS-0' }],
    [{ fires: 'yes' }],
    [{ harm: MONEY }],
    [{ contexts: ['a web shop', 'the web shop'] }],
  ])('refuses the answer %j', (answer) =>
    expect(() => validate(yaml(), { answers: { ...ANSWERS, ...answer } })).toThrow(/expected/),
  );

  it('counts contexts for a global rule, from its evidence or from the answers', () => {
    const holdout = (content, contexts) => validate(content, { global: true, answers: { ...ANSWERS, contexts } });
    expect(holdout(yaml()).verdict).toBe('NEEDS JUDGEMENT');
    expect(holdout(yaml({ evidence: evidenceFrom('app', 'app') }))).toMatchObject({
      verdict: 'REJECTED',
      scope: 'project',
    });
    expect(holdout(yaml(), CONTEXTS.slice(0, 1))).toMatchObject({ verdict: 'REJECTED', scope: 'project' });
    expect(holdout(yaml(), CONTEXTS.slice(0, 2)).stages[3].notes.join()).toContain('consider whether');
    expect(holdout(yaml(), CONTEXTS)).toMatchObject({ verdict: 'APPROVED', scope: 'global' });
    expect(holdout(yaml({ evidence: evidenceFrom('app', 'shop', 'pay') }))).toMatchObject({
      verdict: 'APPROVED',
      scope: 'global',
    });
  });

  it('gives a verdict on any text, and never approves unasked', () => {
    const content = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string().map((rule) => yaml({ rule })),
    );
    const context = box.context();
    fc.assert(
      fc.property(content, (text) => ['REJECTED', 'NEEDS JUDGEMENT'].includes(validateContent(context, text).verdict)),
      { seed: 7 },
    );
  });

  it('takes frontmatter as an argument or on standard input, writes nothing and runs no script', async () => {
    const before = filesIn(box.ruleDir);
    expect((await box.json(['gate', 'validate', yaml(), ...ANSWER_FLAGS])).verdict).toBe('APPROVED');
    const input = "---js\n{ confidence: require('fs').writeFileSync('ran', '') }\n---\nUse tabs.\n";
    const { code, stdout } = await box.cli(['gate', 'validate', '-'], { input });
    expect([code, existsSync(join(box.cwd, 'ran'))]).toEqual([1, false]);
    expect(stdout).toContain('Verdict: REJECTED at Stage 1');
    expect((await box.cli(['gate', 'validate', '--nonsense'])).code).toBe(2);
    expect(filesIn(box.ruleDir)).toEqual(before);
  });
});

describe('reviewing a stored rule', () => {
  it('flags a rule without approval, which works all the same, and stamps it once it is complete', async () => {
    const box = sandbox();
    const { rule } = await addRule(box.context(), { text: MONEY });
    expect(statusOf(box.context()).instincts).toMatchObject([{ active: true, approved: false }]);
    expect((await reviewRule(box.context(), rule.id, { answers: ANSWERS })).verdict).toBe('REJECTED');

    await completeRule(box.context(), rule.id, 'Amounts are off', { wrong: 'price = 1.5', right: 'cents = 150' });
    expect((await reviewRule(box.context(), rule.file)).stamped).toBeUndefined();
    expect((await reviewRule(box.context(), rule.file, { answers: ANSWERS })).stamped).toBe(true);
    expect(box.read(rule.file)).toMatch(/curator_approved: "?\d{4}-\d\d-\d\d \(APPROVED\)/);
    expect(gateBatch(box.context()).verdict).toBe('APPROVED');

    await completeRule(box.context(), rule.id, undefined, { wrong: 'total = 0.1' });
    expect(box.read(rule.file)).not.toMatch(/price = 1\.5|curator_approved/);
  });

  it('takes the stamp off a rule that it now rejects', async () => {
    const box = sandbox();
    const details = { wrong: 'price = 1.5', right: 'cents = 150' };
    const { rule } = await addRule(box.context(), { text: MONEY, details, fields: { failure_mode: 'Off' } });
    expect((await reviewRule(box.context(), rule.id, { answers: ANSWERS })).stamped).toBe(true);
    expect((await reviewRule(box.context(), rule.id, { answers: { ...ANSWERS, consistent: false } })).verdict).toBe(
      'REJECTED',
    );
    expect(statusOf(box.context()).instincts).toMatchObject([{ active: true, approved: false }]);
  });

  it('leaves a file outside the store as it is, and names one that is missing', async () => {
    const box = sandbox({ files: { 'draft.md': boldKey() } });
    expect((await reviewRule(box.context(), 'draft.md', { answers: ANSWERS })).verdict).toBe('APPROVED');
    expect(box.git('status', '--porcelain')).toBe('');
    await expect(reviewRule(box.context(), 'docs/gone.md')).rejects.toThrow(/gone\.md does not exist/);
  });

  it('marks a rule that three projects hold as a candidate for promotion', async () => {
    const box = sandbox();
    for (const name of ['shop', 'pay']) await addRule(sandbox({ home: box.home, name }).context(), { text: MONEY });
    const { rule } = await addRule(box.context(), {
      text: MONEY,
      details: { wrong: 'a = 1.5', right: 'a = 150' },
      fields: { failure_mode: 'Off' },
    });
    await reviewRule(box.context(), rule.id, { answers: ANSWERS });
    expect(box.read(rule.file)).toContain('scope: candidate-for-promotion');
  });
});

describe('a batch', () => {
  it('goes through every file in pages of 20, and compares across pages', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    for (let n = 0; n < 42; n++) {
      box.write(
        join(box.ruleDir, `rule-${n}.md`),
        yaml({ rule: `Never edit gen/part${n}.ts`, failure_mode: `part${n} is overwritten` }),
      );
    }
    box.write(join(box.ruleDir, 'broken.md'), yaml({ confidence: 1.3 }));
    box.write(join(box.ruleDir, 'a-rival.md'), yaml({ rule: 'Use npm, not pnpm' }));
    const pages = [1, 2, 3].map((page) => gateBatch(box.context(), page));
    expect(pages.map(({ reports }) => reports.length)).toEqual([20, 20, 5]);
    expect(new Set(pages.flatMap(({ reports }) => reports.map(({ file }) => file))).size).toBe(45);
    expect(() => gateBatch(box.context(), 4)).toThrow('the last is 3');

    const { stdout } = await box.cli(['gate', 'batch']);
    expect(stdout).toMatch(/Format valid: 19 \/ 20\n {2}FAIL: broken\.md -- confidence is 1\.3/);
    expect(stdout).toMatch(/Non-Contradiction: 0 \/ 19 \(18 need judgement\)\n {2}FAIL: a-rival\.md -- Contradicts/);
    expect(stdout).toContain('instincts gate batch --page 2');
  });

  it('names the files with the same gap on one line', async () => {
    const box = sandbox();
    for (const name of ['a', 'b']) box.write(join(box.ruleDir, `${name}.md`), `Never edit gen/${name}.ts`);
    expect((await box.cli(['gate', 'batch'])).stdout).toContain('FAIL: a.md, b.md -- Missing required field');
  });
});

describe('a page of answers', () => {
  it('gives each rule its own verdict, and goes on past one that is refused', async () => {
    const box = sandbox();
    const details = ['--wrong', 'the old way', '--right', 'the new way', '--failure-mode'];
    const cents = await box.json(['add', 'Store money as integer cents']);
    const dates = await box.json(['add', 'Write dates in ISO 8601', ...details, 'Days and months are swapped']);
    const lacking = { failureMode: 'Sums are off', wrong: 'price = 19.99', right: 'cents = 1999' };
    const answers = {
      missing: ANSWERS,
      [cents.id]: { ...ANSWERS, ...lacking },
      [dates.id]: { ...ANSWERS, consistent: 'no' },
    };
    const { code, stdout } = await box.cli(['gate', 'batch', '--answers', JSON.stringify(answers)]);
    expect(code).toBe(1);
    expect(stdout).toMatch(new RegExp(`missing: not judged.*${cents.id}: APPROVED.*${dates.id}: REJECTED`, 's'));
    const { instincts } = await box.json(['status']);
    expect(instincts.filter(({ approved }) => approved).map(({ id }) => id)).toEqual([cents.id]);
  });
});
