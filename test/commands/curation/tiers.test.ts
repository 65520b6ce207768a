import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { mergeRules } from '../../../lib/commands/merge.ts';
import { observe } from '../../../lib/commands/observe.ts';
import { promoteRule } from '../../../lib/commands/promote.ts';
import { reviewOf } from '../../../lib/commands/review.ts';
import { statusOf } from '../../../lib/commands/status.ts';
import { undo } from '../../../lib/commands/undo.ts';
import { upkeep } from '../../../lib/session/upkeep.ts';
import { openSession } from '../../../lib/store/session.ts';
import { recordStart } from '../../../lib/store/starts.ts';
import { sandbox } from '../../support/sandbox.ts';
import { yaml } from './samples.ts';

const SEALED = 'Use `sealed` on every handler class';
const FILES = [...'abcde'].map((name) => `src/${name}.cs`);
const inDays = (days) => new Date(Date.now() + days * 86_400_000);

function project() {
  const box = sandbox({
    files: Object.fromEntries(FILES.map((file) => [file, `sealed class Handler {} // ${file}\n\n`])),
  });
  const see = (files, text = SEALED) =>
    observe(box.context({ actor: 'agent' }), { text, at: files.map((file) => `${file}:1`) });
  const add = async (text, options) => (await addRule(box.context(), { text, ...options })).rule;
  return { box, see, add, rules: (now = new Date()) => statusOf(box.context({ now })).instincts };
}

describe('observing a pattern', () => {
  it('climbs the ladder one file at a time, and gets no guard', async () => {
    const { see, rules } = project();
    const climb = [];
    for (const file of FILES) climb.push((await see([file])).rule.confidence);
    expect(climb).toEqual([0.3, 0.5, 0.7, 0.8, 0.9]);
    expect(rules()).toMatchObject([{ status: 'active', guarded: false, state: 'promotion-candidate' }]);
  });

  it('counts a file once, however it is named', async () => {
    const { box, see } = project();
    symlinkSync('a.cs', join(box.cwd, 'src/link.cs'));
    const { rule, counted } = await see(['src/a.cs', './src/a.cs', join(box.cwd, 'src/a.cs'), 'src/link.cs']);
    expect([rule.confidence, counted]).toEqual([0.3, ['src/a.cs:1']]);
  });

  it.each([
    ['src/gone.cs:1', 'no such file'],
    ['src/a.cs:2', 'line 2 is empty'],
    ['src/a.cs:99', 'past the end'],
    ['src/a.cs', 'expected file:line'],
    ['../outside.cs:1', "not one of this project's"],
    ['plain.cs:1', 'not in this file'],
  ])('records nothing for %s', async (at, reason) => {
    const { box, rules } = project();
    box.write('../outside.cs', 'sealed class A {}');
    box.write('plain.cs', 'class A {}');
    await expect(observe(box.context(), { text: SEALED, at: [at] })).rejects.toThrow(reason);
    expect(rules()).toEqual([]);
  });

  it('does not count a file that the agent wrote, by tool or by shell, in any session', async () => {
    const { box, see } = project();
    const log = openSession(box.context(), 'earlier');
    log.append('call', { tool: 'Edit', path: join(box.cwd, FILES[0]), cwd: box.cwd, ok: true });
    log.append('call', {
      tool: 'Bash',
      command: `sed -i s/a/b/ ${FILES[1]} && cat ${FILES[2]}`,
      cwd: box.cwd,
      ok: true,
    });
    expect((await see(FILES.slice(0, 3))).counted).toEqual([`${FILES[2]}:1`]);
  });

  it('never overrides what the user said', async () => {
    const { see, add, rules } = project();
    await add('Never use `sealed` on a handler class');
    expect((await see(FILES)).result).toBe('conflict');
    expect(rules()).toHaveLength(1);
  });

  it('lasts while its lines are in the code, and fades once they are gone', async () => {
    const { box, see, rules } = project();
    await see(FILES.slice(0, 3));
    box.write(FILES[0], `// moved down\n${box.read(FILES[0])}`);
    box.write(FILES[1], 'class Open {}');
    await upkeep(box.context({ now: inDays(90) }));
    expect(rules(inDays(90))).toMatchObject([{ confidence: 0.7, active: true }]);
    box.write(FILES[2], 'class Open {}');
    await upkeep(box.context({ now: inDays(180) }));
    expect(rules(inDays(180))).toEqual([]);
  });
});

describe('promoting a rule', () => {
  it('puts it in MEMORY.md, where it no longer decays, but only if it is active', async () => {
    const { box, see, rules } = project();
    const { rule } = await see(FILES.slice(0, 2));
    await expect(promoteRule(box.context(), rule.id)).rejects.toThrow('instincts confirm');
    await see(FILES);
    expect((await box.cli(['promote', rule.id])).stdout).toContain('Promoted to memory');
    expect(box.read(join(box.ruleDir, 'MEMORY.md'))).toContain(SEALED);
    expect(rules(inDays(365))).toMatchObject([{ status: 'memory', confidence: 0.9 }]);
  });

  it('moves it to every project in place of its global opposite, until undone', async () => {
    const { box, add } = project();
    const elsewhere = sandbox({ home: box.home, name: 'other' });
    const there = () => statusOf(elsewhere.context()).instincts.map(({ rule }) => rule);
    await add('Use npm, not pnpm', { global: true });
    const { rule } = await promoteRule(box.context(), (await add('Use pnpm, not npm')).id, { global: true });
    expect([there(), rule.instinct.lineage.promoted_from]).toEqual([['Use pnpm, not npm'], 'app']);
    await undo(box.context());
    expect(there()).toEqual(['Use npm, not pnpm']);
  });

  it('cautions against a rule that names files of this project', async () => {
    const { box, add } = project();
    const { id } = await add('Never edit src/a.cs');
    expect((await promoteRule(box.context(), id, { global: true })).caution).toBe('it names src/a.cs');
  });
});

describe('merging two rules', () => {
  it('counts the evidence of both, each file once, until undone', async () => {
    const { box, see, rules } = project();
    const first = (await see(FILES.slice(0, 2))).rule;
    const second = (await see(FILES.slice(1, 3), 'A handler is a sealed class')).rule;
    const { rule } = await mergeRules(box.context(), second.id, first.id);
    expect(rules()).toMatchObject([{ rule: SEALED, confidence: 0.7, status: 'active' }]);
    expect(rule.instinct.lineage.parent_ids).toEqual([second.id]);
    await undo(box.context());
    expect(rules().map(({ confidence }) => confidence)).toEqual([0.5, 0.5]);
  });

  it('refuses opposites, one rule twice, and a global rule into a narrower one', async () => {
    const { box, add } = project();
    const wide = await add('Use npm, not pnpm', { global: true });
    const [rival, other] = [await add('Use pnpm, not npm'), await add('Never force push')];
    await expect(mergeRules(box.context(), rival.id, wide.id)).rejects.toThrow('opposite');
    await expect(mergeRules(box.context(), other.id, other.id)).rejects.toThrow('two different rules');
    await expect(mergeRules(box.context(), wide.id, other.id)).rejects.toThrow('the other way');
  });
});

describe('a review', () => {
  const reasons = (review) =>
    Object.fromEntries(review.instincts.map(({ rule, concerns }) => [rule, concerns.map(({ reason }) => reason)]));

  it('lists conflicting, similar, stale, promotable and unapproved rules, and no others', async () => {
    const { box, see, add } = project();
    const approved = { curator_approved: '2026-07-19 (APPROVED)', status: 'memory' };
    await add('Never commit to main');
    await see(FILES);
    const written = ['Use tabs', 'Use spaces', 'Never use var', 'Never use var in tests', 'Never push to main'];
    for (const [index, rule] of written.entries())
      box.write(join(box.ruleDir, `${index}.md`), yaml({ rule, ...approved }));
    expect(reasons(reviewOf(box.context()))).toEqual({
      'Use tabs': ['conflicting'],
      'Use spaces': ['conflicting'],
      'Never use var in tests': ['similar'],
      [SEALED]: ['promotable', 'unapproved'],
      'Never commit to main': ['unapproved'],
    });
    for (let day = 1; day <= 10; day++) recordStart(box.context({ now: inDays(day) }));
    expect(reasons(reviewOf(box.context({ now: inDays(10) })))[SEALED]).toEqual(['stale', 'unapproved']);
    const { stdout } = await box.cli(['review']);
    for (const offer of [
      'keep: instincts confirm',
      'merge: instincts merge',
      'archive: instincts forget',
      'promote to memory',
    ]) {
      expect(stdout).toContain(offer);
    }
  });

  it('offers global scope after five sessions and a second project', async () => {
    const { box, add } = project();
    await add('Never force push');
    await addRule(sandbox({ home: box.home, name: 'other' }).context(), { text: "don't force-push" });
    const promotions = () =>
      reviewOf(box.context({ now: inDays(6) })).instincts[0].concerns.flatMap(({ to }) => to ?? []);
    for (let day = 1; day <= 4; day++) recordStart(box.context({ now: inDays(day) }));
    expect(promotions()).toEqual([]);
    recordStart(box.context({ now: inDays(5) }));
    expect(promotions()).toEqual(['global']);
  });
});
