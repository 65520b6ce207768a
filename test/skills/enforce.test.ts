import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { acceptGuards } from '../../lib/guards/given.ts';
import { FACT_NAMES, MOMENTS } from '../../lib/guards/schema.ts';
import { STANDING_LINE } from '../../lib/session/agent-texts.ts';
import { sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';

const SKILL = readFileSync(join(REPO, 'skills/enforce/SKILL.md'), 'utf8');
const EXAMPLES = [...SKILL.matchAll(/^(.+)\n```json\n(.+)\n```/gm)].map(([, rule, json]) => [rule, json]);

describe('the enforce skill', () => {
  it.each(EXAMPLES)('arms its example for: %s', (_, json) => {
    const guards = JSON.parse(json);
    expect(acceptGuards(guards)).toEqual({ guards: expect.any(Array), written: guards });
    for (const guard of guards) expect(Object.keys(guard)).toEqual(expect.arrayContaining(['wrong', 'right']));
    expect(json).not.toContain("'");
  });

  it('has a dozen examples, and names every moment and fact', () => {
    expect(EXAMPLES).toHaveLength(12);
    expect([...MOMENTS, ...FACT_NAMES].filter((name) => !new RegExp(`\`"?${name}[\`"]`).test(SKILL))).toEqual([]);
  });

  it('holds nothing that the host would run or fill in as it loads the skill', () => {
    expect(SKILL).not.toMatch(/!`|\$\d|\$ARGUMENTS/);
  });
});

describe('what sends the agent to the skill', () => {
  it('is one line at session start, even with no rules', async () => {
    expect(await sandbox().start()).toMatchObject({ context: STANDING_LINE, notice: '' });
  });

  it.each([
    ['Always keep functions small', /no guard.*enforce skill/],
    ['Never use npm or write clever code', /part of it.*enforce skill/],
    ['why did you push to main?', /only if this.*enforce skill/],
  ])('follows %j', async (prompt, line) => {
    expect((await sandbox().say(prompt)).context).toMatch(line);
  });

  it('is left out for a rule that is guarded whole', async () => {
    const { context } = await sandbox().say('Always use pnpm instead of npm');
    expect(context).toContain('Instincts saved');
    expect(context).not.toContain('enforce');
  });

  it('is left out when nudges are off', async () => {
    const box = sandbox();
    box.write(join(box.store, 'config.json'), '{"nudges": false}');
    expect((await box.start()).context).toBe('');
    expect((await box.say('Always keep functions small')).context).not.toContain('enforce');
  });

  it.each(['why did you push to main?', 'Always keep functions small'])(
    'keeps our own words in a session under 600 characters, with a list of rules and %j',
    async (prompt) => {
      const box = sandbox();
      const file = '---\nconfidence: 0.8\nstatus: active\n---\nKeep handlers thin.\n';
      box.write(join(box.ruleDir, 'thin.md'), file);
      const told = [(await box.start()).context, (await box.say(prompt)).context].join('\n');
      expect(told).toMatch(/not yet confirmed.*\n- Keep handlers thin.*\n.*enforce skill.*\n.*enforce skill/);
      expect(told.replace(/^- .*\n|".*"/gm, '').length).toBeLessThan(600);
    },
  );
});
