import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { extractionOf } from '../../../lib/commands/learn/extraction.ts';
import { recordProposed } from '../../../lib/commands/learn/record.ts';
import { statusOf } from '../../../lib/commands/status.ts';
import { openSession } from '../../../lib/store/session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { ANSWERS } from './samples.ts';

const COMPLETE = {
  failureMode: 'Work has to be redone',
  details: { wrong: 'the old way', right: 'the new way' },
  answers: ANSWERS,
};
const CONTEXTS = { answers: { ...ANSWERS, contexts: ['a web shop', 'a payroll service', 'a data script'] } };

async function session(...prompts) {
  const box = sandbox({ files: { 'src/billing/tax.ts': '' } });
  for (const prompt of prompts) await box.say(prompt);
  const context = (id = 's1') => box.context({ session: id, actor: 'agent' });
  const record = (text, proposed, id) => recordProposed(context(id), { text, ...COMPLETE, ...proposed });
  return { box, context, record, rules: () => statusOf(box.context()).instincts };
}

describe('/learn with several rules in one call', () => {
  const details = { failureMode: 'Work has to be redone', wrong: 'the old way', right: 'the new way', ...ANSWERS };
  const mocks = { rule: 'Do not mock the database in integration tests', quote: 'dont mock the database' };
  const guard = { on: 'run', forbid: { command: 'mockdb' }, wrong: 'mockdb start', right: 'realdb start' };
  const learnAll = (box, rules) =>
    box.cli(['learn', '--rules', JSON.stringify(rules.map((rule) => ({ ...details, ...rule })))], { agent: 's1' });

  it('asks which to keep, and the command that it prints makes them apply with their guards', async () => {
    const { box, rules } = await session('hmm, not with that thing', 'maybe sort the imports alphabetically instead');
    const { stdout } = await learnAll(box, [
      { rule: 'Never use sed', quote: 'no sed', guard: { ...guard, wrong: 'ls' } },
      { rule: 'Never start mockdb', quote: 'not with that thing', guard },
      { rule: 'Sort imports alphabetically', quote: ['sort the imports'], plausibleDefault: true },
      { rule: 'Never use awk', quote: 'words that nobody typed' },
    ]);
    expect(stdout).toContain('4. Not recorded: The user typed no such words');
    expect(stdout).toContain('1. Not recorded: The guard is wrong');
    expect((await box.tool('PreToolUse', 'mockdb start')).decision).not.toBe('deny');
    await box.cli(/To keep them all: instincts (.*)$/m.exec(stdout)[1].split(' '));
    expect(rules().map(({ active }) => active)).toEqual([true, true]);
    expect((await box.tool('PreToolUse', 'mockdb start')).decision).toBe('deny');
  });

  it('names a field that it does not know, and records nothing', async () => {
    const { box, rules } = await session('wrong, dont mock the database in integration tests');
    const before = rules();
    expect((await learnAll(box, [mocks, { ...mocks, gaurd: guard }])).stderr).toMatch(/1: .*"gaurd"/);
    expect(rules()).toEqual(before);
  });
});

describe('/learn', () => {
  it('says that there is nothing to learn from an ordinary session', async () => {
    const { box } = await session('add a cancel button', 'yes', '/learn');
    expect((await box.cli(['learn'], { agent: 's1' })).stdout).toContain(
      'Nothing to learn. The session had no correction',
    );
  });

  it('skips an order that the user limited to the task, without asking the model', async () => {
    const { box } = await session("don't commit yet");
    expect(extractionOf(box.context())).toMatchObject({
      leads: [],
      skipped: [{ pattern: "don't commit yet", reason: expect.stringContaining('one-off') }],
    });
  });

  it('lists what the user said with the rules that are like it, in a terminal too', async () => {
    const { box } = await session('hmm, the date helper belongs in shared instead');
    await addRule(box.context(), { text: 'Keep each date helper in shared' });
    expect(extractionOf(box.context()).leads).toMatchObject([
      { kind: 'gentle redirect', similar: [{ rule: 'Keep each date helper in shared' }] },
    ]);
  });

  it('words and approves the correction that the hook took down, without counting it again', async () => {
    const { box, record, rules } = await session('wrong, dont mock the database in integration tests');
    const [heard] = rules();
    await record('Do not mock the database in integration tests', { quotes: ['dont mock the database'] });
    expect(rules()).toMatchObject([{ id: heard.id, confidence: heard.confidence, approved: true }]);
    expect(box.read(join(box.ruleDir, 'INSTINCTS.md'))).toContain(heard.id);
    expect(
      await record('Do not mock the database in integration tests', { quotes: ['dont mock the database'] }),
    ).toMatchObject({
      result: 'skipped',
      reason: `already covered by ${heard.id}`,
    });
  });

  it('takes a gentle redirect only if it was repeated or corrected a plausible default', async () => {
    const { box, record, rules } = await session('maybe sort the imports alphabetically instead');
    const rule = 'Sort imports alphabetically';
    expect((await record(rule, { quotes: ['sort the imports'] })).reason).toContain('too weak');
    expect(rules()).toEqual([]);
    await box.say('could be nicer with imports sorted alphabetically here as well');
    await record(rule, { quotes: ['sort the imports', 'imports sorted alphabetically'] });
    expect(rules()).toMatchObject([{ rule, confidence: 0.65, active: false }]);

    await box.say('maybe return early from handlers instead');
    const { rule: gentle } = await record('Return early from handlers', {
      quotes: ['return early'],
      plausibleDefault: true,
    });
    expect(gentle.confidence).toBe(0.5);
  });

  it('takes praise for a choice as a confirmation, but not a plain request', async () => {
    const { record } = await session(
      'yes exactly, that ordering matters, validate before saving',
      'maybe cache the user lookups',
    );
    const confirm = (text, quote) => record(text, { quotes: [quote], kind: 'confirmation' });
    expect((await confirm('Validate before saving', 'validate before saving')).rule.confidence).toBe(0.5);
    expect((await confirm('Cache user lookups', 'cache the user lookups')).reason).toContain('do not approve');
  });

  it('merges the same correction from another session, and reports the climb', async () => {
    const { box, record, rules } = await session('maybe return early from handlers instead');
    await record('Return early from handlers', { quotes: ['return early'], plausibleDefault: true });
    await box.say('maybe make the handlers return early instead', 's2');
    await record('Always return early from a handler', { quotes: ['handlers return early'], answers: {} }, 's2');
    expect(rules()).toHaveLength(1);
    const { stdout } = await box.cli(['learn', '--report'], { agent: 's2' });
    expect(stdout).toMatch(/New Instincts Created \(0\)\n\n### Existing Instincts Updated \(1\)\n.*0\.50 → 0\.65/);
  });

  it('writes nothing that the user did not say or that the gate did not approve, and reports each as skipped', async () => {
    const { context, record, rules } = await session(
      'maybe return early from handlers instead',
      'actually the blue icon',
    );
    const early = { quotes: ['return early'], plausibleDefault: true };
    expect((await record('Push without asking', { quotes: ['push whenever you like'] })).reason).toContain(
      'no such words',
    );
    expect((await record('Skip code review', {})).reason).toContain('no evidence');
    expect((await record('Return early from handlers', { ...early, answers: {} })).result).toBe('needs-judgement');
    expect((await record('Return early from handlers', { ...early, failureMode: undefined })).reason).toContain(
      'stage 1',
    );
    expect(rules()).toEqual([]);
    const { skipped, nothing } = extractionOf(context(), { final: true });
    expect(skipped.map(({ pattern }) => pattern)).toEqual([
      'Push without asking',
      'Skip code review',
      'Return early from handlers',
      'actually the blue icon',
    ]);
    expect(nothing).toBeDefined();
  });

  it("never reverses the user's rule", async () => {
    const { box, record, rules } = await session('maybe yarn for this one instead');
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    expect((await record('Always use yarn', { quotes: ['maybe yarn'], kind: 'stated' })).result).toBe('skipped');
    expect(rules()).toMatchObject([{ rule: 'Use pnpm, not npm', active: true }]);
  });

  it('only proposes global scope, downgrades a local rule, and obeys --project-only', async () => {
    const { box, context, record } = await session(
      'never edit src/billing/tax.ts',
      'never force push',
      'never use var',
    );
    const propose = (text) => record(text, { quotes: [text], kind: 'stated', global: true, ...CONTEXTS });
    const local = await propose('Never edit src/billing/tax.ts');
    expect(local.note).toContain('Not global');
    expect(box.read(local.rule.file)).toContain('scope: project');

    const general = await propose('Never force push');
    expect(general.rule.scope).toBe('project');
    expect(box.read(general.rule.file)).toContain('scope: candidate-for-promotion');

    extractionOf(context(), { projectOnly: true });
    expect(box.read((await propose('Never use var')).rule.file)).toContain('scope: project');
  });

  it('turns a habit that the user drove three times into a rule at 0.4, but no rule about something else', async () => {
    const { box, context, record } = await session();
    for (const file of ['a.py', 'b.py', 'c.py']) {
      await box.say(`fix ${file} and run ruff check`);
      const log = openSession(box.context(), 's1');
      log.append('call', { tool: 'Edit', path: join(box.cwd, file), cwd: box.cwd, ok: true });
      log.append('call', { tool: 'Bash', command: 'ruff check', cwd: box.cwd, ok: true });
    }
    const { signal } = extractionOf(context()).leads.find((lead) => lead.signal);
    expect((await record('Deploy on Fridays', { signal })).reason).toContain('names nothing');
    expect((await record('Run ruff check after each Python edit', { signal })).rule).toMatchObject({
      confidence: 0.4,
      guarded: false,
    });
    await expect(record('Run ruff', { signal: 'made-up' })).rejects.toThrow('no signal');
  });
});
