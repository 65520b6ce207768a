import { describe, expect, it } from 'vitest';
import { previewPrompt } from '../../lib/commands/detect.ts';
import { takeBacksIn } from '../../lib/detect/take-back.ts';
import { mayTakeBack } from '../../lib/detect/take-back-cues.ts';
import { sandbox } from '../support/sandbox.ts';

const PNPM = 'Always use pnpm instead of npm.';

async function withRules(...texts) {
  const box = sandbox();
  const ids = [];
  for (const text of texts) ids.push((await box.json(['add', text])).id);
  await box.start();
  const decisionOn = async (command, session) => (await box.tool('PreToolUse', command, session)).decision;
  const active = async () =>
    (await box.json(['status'])).instincts.filter((rule) => rule.active).map(({ rule }) => rule);
  return { box, ids, id: ids[0], decisionOn, active };
}

describe('words that loosen a rule', () => {
  it('give the agent its id and the commands, and change nothing', async () => {
    const { box, ids, active } = await withRules(PNPM, 'Never mock the database.', 'Never force push.');
    const prompts = [
      [
        'actually npm is fine now',
        'forget the pnpm rule',
        'we switched to bun',
        "we're on yarn now",
        'you can use npm again',
      ],
      ['ignore what I said about mocks', "it's ok to mock the database"],
      ['for now you can force push', 'the force push ban no longer applies'],
    ];
    for (const [at, list] of prompts.entries()) {
      for (const prompt of list) {
        expect(mayTakeBack(prompt), prompt).toBe(true);
        const { context } = await box.say(prompt);
        expect(
          ids.filter((id) => context.includes(id)),
          prompt,
        ).toEqual([ids[at]]);
        expect(context).toContain('instincts forget <id>');
      }
    }
    expect(await active()).toHaveLength(3);
  });

  it('are not found in an ordinary prompt, a question, or words on another subject', async () => {
    const { box, id } = await withRules(PNPM);
    for (const prompt of [
      'pnpm install is fine, the build fails',
      'is npm ok now?',
      'we switched to postgres',
      'the layout is fine now',
    ])
      expect((await box.say(prompt)).context, prompt).not.toContain(id);
  });
});

describe('a permission', () => {
  it.each([
    ['Never merge PRs.', 'from now on you can merge PRs', 'gh pr merge 4'],
    [PNPM, 'From now on you can use npm.', 'npm install'],
    ['Never push to main.', "You're allowed to push to main going forward.", 'git push origin main'],
    ["Don't commit without asking.", 'From now on, feel free to commit without asking me.', 'git commit -m x'],
  ])('that lasts retires "%s", with an undo, and is no rule itself', async (ban, permission, command) => {
    const { box, id, decisionOn, active } = await withRules(ban);
    expect((await box.say(permission)).notice).toMatch(new RegExp(`no longer applies.*instincts undo ${id}`));
    expect(await active()).toEqual([]);
    expect(await decisionOn(command, 's2')).toBeUndefined();
    await box.cli(['undo', id]);
    expect(await decisionOn(command, 's3')).toBe('deny');
  });

  it.each([
    ['Never merge PRs.', 'for now you can merge PRs'],
    ['Never merge PRs.', 'from now on you can merge PRs when CI is green'],
    ['Never merge PRs.', 'from now on you can open PRs'],
    ['Never force push.', 'from now on you can push'],
    ['Never push to main.', 'from now on you can push'],
    [PNPM, 'from now on you can use pnpm'],
    [PNPM, 'from now on you can use npm in the docs folder'],
    ['Never commit or push.', 'from now on you can commit'],
    ['Never edit migrations.', 'from now on you can read migrations'],
  ])('leaves "%s" in force after "%s"', async (ban, permission) => {
    const { box, active } = await withRules(ban);
    await box.say(permission);
    expect(await active()).toEqual([ban]);
  });

  it('leaves a global ban to the agent, who must ask', async () => {
    const { box, active } = await withRules();
    const { id } = await box.json(['add', 'Never merge PRs.', '--global']);
    expect((await box.say('from now on you can merge PRs')).context).toContain(id);
    expect(await active()).toEqual(['Never merge PRs.']);
  });

  it('is no rule to `detect` either, and hides none beside it', () => {
    expect(previewPrompt('From now on you can merge PRs.')).toEqual({ verdict: 'none', rules: [] });
    const { rules } = previewPrompt(`You may push to main going forward. ${PNPM}`);
    expect(rules.map(({ text }) => text)).toEqual([PNPM]);
  });

  it('is not read into a limit', () => {
    expect(takeBacksIn('From now on you can only use pnpm.')).toEqual([]);
  });
});

describe('edit', () => {
  it('compiles the new words under the same id, and can be undone', async () => {
    const { box, id, decisionOn } = await withRules('Never use npm.');
    expect(await box.json(['edit', id, 'Never use yarn.'])).toMatchObject({ id, rule: 'Never use yarn.' });
    expect([await decisionOn('npm i'), await decisionOn('yarn add x')]).toEqual([undefined, 'deny']);
    await box.cli(['undo']);
    expect([await decisionOn('npm i', 's2'), await decisionOn('yarn add x', 's2')]).toEqual(['deny', undefined]);
  });

  it('keeps the guards, and says so, when nothing compiles', async () => {
    const { box, id, decisionOn } = await withRules('Never use npm.');
    expect((await box.cli(['edit', id, 'Stay with the tools of the house.'])).stdout).toContain('keeps the one it had');
    expect(await decisionOn('npm i')).toBe('deny');
    expect((await box.cli(['edit', id, ' '])).code).toBe(1);
  });
});

describe('suspend', () => {
  it('lifts a rule in one session only, and tells the user and the agent', async () => {
    const { box, id, decisionOn } = await withRules(PNPM);
    await box.cli(['suspend', id], { agent: 's1' });
    expect(await box.say('Carry on.')).toMatchObject({
      notice: expect.stringContaining('suspended'),
      context: expect.stringContaining('no longer apply'),
    });
    expect([await decisionOn('npm i', 's1'), await decisionOn('npm i', 's2')]).toEqual([undefined, 'deny']);
    await box.cli(['undo', id]);
    expect((await box.say('Go on.')).context).toContain('now in force');
    expect(await decisionOn('npm i', 's1')).toBe('deny');
  });

  it("takes the project's latest session from a terminal, and refuses if there is none", async () => {
    const { box, id, decisionOn } = await withRules(PNPM);
    expect((await box.cli(['suspend', id])).code).toBe(1);
    await box.say('Carry on.', 's2');
    expect(await box.json(['suspend', id])).toMatchObject({ suspendedIn: 's2' });
    expect([await decisionOn('npm i', 's1'), await decisionOn('npm i', 's2')]).toEqual(['deny', undefined]);
  });
});

it('asks the user, with the rule and the change, before the agent decides for them', async () => {
  const { box, id, active } = await withRules('Never use npm.');
  for (const command of ['forget', 'suspend', 'confirm', 'contradict', 'undo', 'promote', 'share', 'guard --remove']) {
    const asked = await box.tool('PreToolUse', `instincts ${command} ${id}`);
    expect(asked, command).toMatchObject({
      decision: 'ask',
      reason: expect.stringMatching(/Never use npm.*stops `npm`/),
    });
  }
  const { reason } = await box.tool('PreToolUse', `instincts edit ${id} 'Never use yarn.'`);
  expect(reason).toMatch(/From: .*stops `npm`.*\nTo: .*stops `yarn`/);
  expect((await box.tool('PreToolUse', 'for id in a b; do instincts forget $id; done')).decision).toBe('ask');
  expect((await box.tool('PreToolUse', `instincts guard ${id}`)).decision).toBeUndefined();
  expect(await active()).toEqual(['Never use npm.']);
});

describe('ids', () => {
  it('can be several, which change together or not at all', async () => {
    const { box, ids, active } = await withRules(PNPM, 'Never force push.');
    expect((await box.cli(['forget', ids[0], 'no-such-rule'])).code).toBe(1);
    expect(await active()).toHaveLength(2);
    expect(await box.json(['forget', ...ids])).toMatchObject({ id: ids[0], instincts: ids.map((id) => ({ id })) });
    await box.cli(['undo']);
    expect(await active()).toHaveLength(2);
    await box.cli(['forget', ...ids]);
    await box.cli(['confirm', ...ids]);
    expect(await active()).toHaveLength(2);
  });

  it('work from any folder, where a name does not', async () => {
    const { box, id, active } = await withRules(PNPM);
    const elsewhere = sandbox({ name: 'other', home: box.home });
    expect((await elsewhere.cli(['show', id])).stdout).toContain(PNPM);
    expect((await elsewhere.cli(['forget', 'always'])).code).toBe(1);
    expect((await elsewhere.cli(['forget', id])).stdout).toContain(`In ${box.cwd}`);
    expect(await active()).toEqual([]);
    await box.cli(['undo', id], { cwd: box.home });
    expect(await active()).toEqual([PNPM]);
  });
});

it('ends the guard of a correction when the wording that the agent gave it is undone', async () => {
  const { box, decisionOn } = await withRules();
  await box.say("no, don't use npm");
  const { id, result } = await box.json(['add', 'Never use npm.', '--quote', "don't use npm"], { agent: 's1' });
  expect([result, await decisionOn('npm i')]).toEqual(['refined', 'deny']);
  await box.cli(['undo', id]);
  expect(await decisionOn('npm ci')).toBeUndefined();
});
