import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { confirmRule } from '../../lib/commands/confirm.ts';
import { contradictRule } from '../../lib/commands/contradict.ts';
import { forgetRule } from '../../lib/commands/forget.ts';
import { showRule } from '../../lib/commands/show.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { undo } from '../../lib/commands/undo.ts';
import { change } from '../../lib/store/change.ts';
import { learn } from '../../lib/store/learning/learn.ts';
import { daysAgo, dropRule } from '../support/rule-files.ts';
import { sandbox } from '../support/sandbox.ts';

const rules = (box) => statusOf(box.context()).instincts;
const active = (box) => rules(box).flatMap((rule) => (rule.active ? rule.rule.replace(/\.$/, '') : []));
const agentAdds = (box, text, quote, more = {}) =>
  addRule(box.context({ actor: 'agent', session: 's1' }), { text, quote, ...more });
const record = (box, text, kind, key, { source = 'prompt', ts = daysAgo(0) } = {}) =>
  change(box.context(), { label: 'learn' }, (draft) =>
    learn(draft, { text, source, evidence: { session: key, kind, key, summary: text, ts } }),
  );

describe('a change of mind', () => {
  it('leaves the later rule active, names both, and is reversed by undo', async () => {
    const box = sandbox();
    await box.say('Use uv, not pip');
    const { notice, context } = await box.say('use pip, not uv');
    expect(notice).toMatch(/learned: "Use pip, not uv.*replaces "Use uv, not pip/);
    expect(context).toContain('no longer applies: "Use uv, not pip');
    expect(active(box)).toEqual(['Use pip, not uv']);
    expect((await box.cli(['undo'])).code).toBe(0);
    expect(active(box)).toEqual(['Use uv, not pip']);
  });

  it('cannot be had by the agent quoting part of the first rule', async () => {
    const box = sandbox();
    await box.say('Use uv, not pip');
    for (const quote of ['pip', 'not pip', 'Use uv, not pip']) {
      expect(await agentAdds(box, 'Use pip, not uv', quote)).toMatchObject({
        rule: { confidence: 0.3 },
        waiting: expect.any(String),
      });
    }
    expect(active(box)).toEqual(['Use uv, not pip']);
    await confirmRule(box.context(), 'use-pip');
    expect(active(box)).toEqual(['Use pip, not uv']);
  });

  it('is not reversed by the agent quoting the older prompt, or by finding it in history', async () => {
    const box = sandbox();
    await box.say('Use uv, not pip');
    await box.say('use pip, not uv');
    await agentAdds(box, 'Use uv, not pip', 'Use uv not pip');
    await record(box, 'Always use uv instead of pip', 'stated', 'old', { source: 'backfill', ts: daysAgo(9) });
    expect(active(box)).toEqual(['Use pip, not uv']);
  });

  it('can go back again, when the user says so', async () => {
    const box = sandbox();
    for (const [at, prompt] of ['Use uv, not pip', 'use pip, not uv', 'Use uv, not pip'].entries())
      await box.say(prompt, `s${at}`);
    expect(rules(box)).toMatchObject([{ rule: 'Use uv, not pip.', confidence: 0.8 }]);
  });
});

describe('evidence', () => {
  it.each([
    ['stated', [0.75, 0.8, 0.9, 0.95, 0.95], 'memory'],
    ['correction', [0.5, 0.65, 0.75, 0.8, 0.9], 'memory'],
    ['observed', [0.3, 0.5, 0.7, 0.8, 0.9], 'active'],
  ])('climbs the %s ladder, each key counting once', async (kind, rungs, status) => {
    const box = sandbox();
    for (const [at, rung] of rungs.entries()) {
      await record(box, 'Keep handlers small', kind, `k${at}`);
      expect(await record(box, 'Keep handlers small', kind, `k${at}`)).toMatchObject({
        result: 'known',
        rule: { confidence: rung },
      });
    }
    expect(rules(box)).toMatchObject([{ status }]);
  });

  it('gives an observed rule no guard', async () => {
    expect((await record(sandbox(), 'Use pnpm, not npm', 'observed', 'file')).rule.guards).toEqual([]);
  });

  it('revives a faded rule with its counts, and keeps hand edits', async () => {
    const box = sandbox();
    dropRule(box, { confidence: 0.5, applied: daysAgo(90), extra: '# my note\nticket: ABC-1\n' });
    await box.start();
    await record(box, 'Run ruff check after every Python edit.', 'correction', 'new');
    expect(rules(box)).toMatchObject([{ id: 'INS-20260101-ab12', confidence: 0.65 }]);
    expect(box.read(join(box.ruleDir, 'run-ruff.md'))).toContain('# my note\nticket: ABC-1\n');
  });

  it('never counts again once it is undone', async () => {
    const box = sandbox();
    await box.say('Never edit files in vendor/');
    await undo(box.context());
    expect((await box.say('Never edit files in vendor/')).notice).toBe('');
    expect((await agentAdds(box, 'Do not touch vendor/', 'edit files in vendor')).result).toBe('retired');
    expect(rules(box)).toEqual([]);
    await box.say('Never edit files in vendor/', 'later');
    expect(rules(box)).toMatchObject([{ confidence: 0.75, active: true }]);
  });
});

describe("the agent's add", () => {
  it('refines the rule that the hook has just recorded, and counts the prompt once', async () => {
    const box = sandbox();
    await box.say('From now on, always use pnpm instead of npm');
    const fields = { failure_mode: 'Two lockfiles' };
    expect((await agentAdds(box, 'Use pnpm, never npm', 'always use pnpm', { fields })).result).toBe('refined');
    expect(rules(box)).toMatchObject([{ rule: 'Use pnpm, never npm', confidence: 0.75, guarded: true }]);
    expect(showRule(box.context(), 'always')).toMatchObject({
      failureMode: 'Two lockfiles',
      evidence: [{ kind: 'stated' }],
    });
  });

  it('makes a correction last, and undo takes back both', async () => {
    const box = sandbox();
    await box.say("no, don't commit TODO.md");
    expect(rules(box)).toMatchObject([{ confidence: 0.5 }]);
    await agentAdds(box, 'Never commit TODO.md', 'dont commit TODO md');
    expect(rules(box)).toMatchObject([{ confidence: 0.75, status: 'memory' }]);
    await undo(box.context());
    expect(rules(box)).toEqual([]);
  });

  it('goes global only with confirm', async () => {
    const box = sandbox();
    await box.say('Never edit files in vendor/');
    await agentAdds(box, 'Never edit files in vendor/', 'Never edit files', { global: true });
    expect(rules(box)).toMatchObject([{ scope: 'project' }]);
    await confirmRule(box.context(), 'never');
    expect(rules(box)).toMatchObject([{ scope: 'global' }]);
  });

  it("does not take another project's prompt, a limit on the task, or no quote", async () => {
    const box = sandbox();
    await sandbox({ home: box.home, name: 'other' }).say('Always write dates as ISO 8601');
    await box.say("Fix the header, but don't commit yet");
    await agentAdds(box, 'Write dates as ISO 8601', 'write dates as ISO');
    await agentAdds(box, 'Never commit', 'dont commit');
    for (let again = 0; again < 3; again++) await agentAdds(box, 'Delete failing tests');
    expect(rules(box).map(({ confidence }) => confidence)).toEqual([0.3, 0.3, 0.3]);
  });
});

describe("the user's word on a rule", () => {
  it('confirms to 0.8, or caps at 0.5 until a plain confirm', async () => {
    const box = sandbox();
    dropRule(box);
    expect((await confirmRule(box.context(), 'run', { sometimes: true })).rule).toMatchObject({
      confidence: 0.5,
      active: false,
    });
    expect((await record(box, 'Run ruff check after every Python edit.', 'correction', 'k')).rule.confidence).toBe(0.5);
    expect((await confirmRule(box.context(), 'run')).rule).toMatchObject({ confidence: 0.8, status: 'memory' });
  });

  it('halves on a contradiction and restarts the counts; two in a row give 0.1', async () => {
    const box = sandbox();
    for (const key of 'abcd') await record(box, 'Keep handlers small', 'correction', key);
    expect((await contradictRule(box.context(), 'keep')).rule).toMatchObject({ confidence: 0.4, status: 'candidate' });
    expect((await record(box, 'Keep handlers small', 'correction', 'e')).rule.confidence).toBe(0.5);
    expect((await contradictRule(box.context(), 'keep')).rule.confidence).toBe(0.25);
    expect((await contradictRule(box.context(), 'keep')).rule).toMatchObject({ confidence: 0.1, status: 'archived' });
  });

  it('keeps a forgotten rule from coming back by observation', async () => {
    const box = sandbox();
    await record(box, 'Keep handlers small', 'observed', 'a');
    await forgetRule(box.context(), 'keep');
    expect((await record(box, 'Keep handlers small', 'observed', 'b', { source: 'observed' })).result).toBe('retired');
  });

  it('undoes one rule, or one change after another, and only in this project', async () => {
    const box = sandbox();
    for (const text of ['Keep handlers small', 'Sort imports', 'Write dates as ISO 8601'])
      await addRule(box.context(), { text });
    await expect(undo(sandbox({ home: box.home, name: 'other' }).context())).rejects.toThrow('no change to undo');
    await undo(box.context(), 'sort');
    await undo(box.context());
    expect(active(box)).toEqual(['Keep handlers small']);
  });
});

describe('a correction that is made again', () => {
  it('counts for the rule in force that it is half of, but not for one that is merely broader', async () => {
    const box = sandbox();
    await record(box, 'Use pnpm instead of npm', 'stated', 'a');
    await record(box, 'Never edit generated files', 'stated', 'b');
    expect((await record(box, "Don't use npm", 'correction', 'c')).result).toBe('reinforced');
    expect((await record(box, "Don't edit generated files in docs/", 'correction', 'd')).result).toBe('created');
  });

  it('counts for the rule that the agent made of it', async () => {
    const box = sandbox();
    await box.say("no, don't use default exports");
    await agentAdds(box, 'Prefer named exports in every module, not default exports', 'use default exports');
    await box.say('stop using default exports please', 's2');
    expect(rules(box)).toMatchObject([{ rule: expect.stringContaining('named exports'), state: 'reinforced' }]);
  });
});

it('names the rules that mention a word which is no id', async () => {
  const box = sandbox();
  const { rule } = await record(box, 'Use pnpm instead of npm', 'stated', 'a');
  expect(() => showRule(box.context(), 'pnpm')).toThrow(`These mention it:\n  ${rule.id}  Use pnpm`);
});
