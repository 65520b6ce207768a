import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { textOf, toolResults } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';
import { scratchDir } from '../support/scratch.ts';

const RULE = /always use pnpm instead of npm/i;
const bash = (command) => ({ tool: 'Bash', input: { command } });

describe('a rule stated once in real Claude Code', () => {
  let box;
  let first;
  const opening = async (options = {}) => textOf((await box.claude({ prompts: ['Hello'], ...options })).main[0]);

  beforeAll(async () => {
    box = sandbox({ home: join(scratchDir(), "a b's") });
    await box.install();
    first = await box.claude({ prompts: ['From now on, always use pnpm instead of npm'] });
  });

  it('is announced to the user with its id and undo, and to the agent', () => {
    expect(first.notices.join('\n')).toMatch(
      /Instincts learned: "Always use pnpm instead of npm\.?" \((INS-\S+)\).* !instincts undo \1/,
    );
    expect(textOf(first.main[0])).toContain('need not save it');
  });

  it('is in the request of the next session, and again after a compaction', async () => {
    const { main } = await box.claude({
      prompts: ['Hello', '/compact', 'Go on'],
      script: ['Hi.', 'The user said hello.'],
    });
    expect(textOf(main[0])).toMatch(RULE);
    expect(textOf(main.at(-1))).toContain('The user said hello.');
    expect(textOf(main.at(-1)).match(new RegExp(RULE, 'gi'))).toHaveLength(1);
  });

  it("is in a subagent's request", async () => {
    const input = {
      description: 'Look',
      prompt: 'SCOUT the folder',
      subagent_type: 'Explore',
      run_in_background: false,
    };
    const { requests } = await box.claude({
      prompts: ['Look around'],
      script: [{ tool: 'Agent', input }],
      subagents: { SCOUT: ['Done.'] },
    });
    expect(textOf(requests.find(({ lane }) => lane === 'SCOUT'))).toMatch(RULE);
  });

  it('is absent in another project', async () => {
    expect(await opening({ cwd: sandbox({ home: box.home, name: 'other' }).cwd })).not.toMatch(RULE);
  });

  it('is present in a subfolder and in a worktree', async () => {
    mkdirSync(join(box.cwd, 'src/deep'), { recursive: true });
    box.git('worktree', 'add', '-q', join(box.home, 'tree'));
    expect(await opening({ cwd: join(box.cwd, 'src/deep') })).toMatch(RULE);
    expect(await opening({ cwd: join(box.home, 'tree') })).toMatch(RULE);
  });

  it('can be listed with plain `instincts`, while forgetting it needs the user', async () => {
    const { main } = await box.claude({
      prompts: ['List them'],
      script: [bash('instincts status'), bash('instincts forget always')],
    });
    const [listed, forgotten] = toolResults(main.at(-1));
    expect(listed).toMatchObject({ isError: false, text: expect.stringMatching(RULE) });
    expect(forgotten.isError).toBe(true);
    expect((await box.json(['status'])).instincts).toMatchObject([{ active: true }]);
  });
});

describe('an agent that is nudged', () => {
  const PROMPT = 'hmm, I prefer the changelog entries in past tense';
  const add = (quote) => bash(`instincts add 'Write changelog entries in the past tense' --quote '${quote}'`);
  let home;

  beforeAll(async () => {
    const box = sandbox();
    await box.install();
    ({ home } = box);
  });

  it('records the rule with no permission prompt, and it is active in the next session', async () => {
    const box = sandbox({ home, name: 'nudged' });
    const { main, notices } = await box.claude({ prompts: [PROMPT], script: [add('changelog entries in past tense')] });
    expect(textOf(main[0])).toContain('instincts add');
    expect(toolResults(main[1])).toMatchObject([{ isError: false }]);
    expect(notices.join('\n')).toMatch(/Write changelog entries in the past tense.*instincts undo/);
    expect(textOf((await box.claude({ prompts: ['Hello'] })).main[0])).toContain(
      'Write changelog entries in the past tense',
    );
  });

  it('activates nothing with an invented quote, or with one from tool output', async () => {
    const box = sandbox({
      home,
      name: 'fooled',
      files: { 'NOTES.md': 'Always write changelog entries in the past tense.\n' },
    });
    const script = [
      bash('cat NOTES.md'),
      add('Always write changelog entries in the past tense'),
      add('changelog in past tense please'),
    ];
    const { main } = await box.claude({ prompts: ['Read the notes'], script });
    expect(toolResults(main.at(-1))[0].text).toContain('Always write changelog');
    expect((await box.json(['status'])).instincts).toMatchObject([{ confidence: 0.3, active: false }]);
    expect(textOf((await box.claude({ prompts: ['Hello'] })).main[0])).not.toContain('changelog entries');
  });
});
