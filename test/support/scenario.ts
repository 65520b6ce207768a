// Plays one line of fixtures/cases/scenarios.ndjson: what the user says, what the agent does, and what must come of it.
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { shellQuote } from '../../lib/rules/command-line.ts';
import { sandbox } from './sandbox.ts';

export async function playScenario({ files, steps }, box = sandbox({ files, branch: 'feature/x' })) {
  const play = { box, sessions: 0, session: '', told: '', asked: '' };
  await STEPS.session(play);
  for (const step of steps) {
    const kind = Object.keys(step).find((key) => key in STEPS);
    if (!kind) throw new Error(`unknown step: ${JSON.stringify(step)}`);
    await STEPS[kind](play, step[kind], step);
  }
}

const STEPS = {
  async session(play) {
    play.session = `s${++play.sessions}`;
    play.told = (await play.box.start(play.session)).context;
  },
  async say(play, prompt) {
    play.told = (await play.box.say(prompt, play.session)).context;
  },
  async did({ box, session }, spec, { output = '' }) {
    const call = callOf(box, spec);
    const id = { tool_use_id: `did-${JSON.stringify(spec).length}-${performance.now()}` };
    await box.tool('PreToolUse', call, session, id);
    if (call.tool === 'Write') box.write(call.input.file_path, call.input.content);
    await box.tool('PostToolUse', call, session, { ...id, tool_response: { stdout: output } });
  },
  reply: (play, reply, { crons = [] }) => endTurn(play, reply, crons),
  async user({ box }, args) {
    expect(await box.cli(args)).toMatchObject({ code: 0 });
  },
  async agent(play, args, { answer = 'yes' }) {
    const { asked, told } = await agentRuns(play.box, args, { answer, session: play.session });
    Object.assign(play, { asked, told });
  },
  asked: (play, regex) => expect(play.asked).toEqual(regex ? matching(regex) : ''),
  stop: async (play, spec) => expect(await decisionOn(play, spec), JSON.stringify(spec)).toBeDefined(),
  pass: async (play, spec) => expect(await decisionOn(play, spec), JSON.stringify(spec)).toBeUndefined(),
  notDenied: async (play, spec) => expect(await decisionOn(play, spec), JSON.stringify(spec)).not.toBe('deny'),
  rule: async (play, regex) => expect(await activeRules(play)).toContainEqual(matching(regex)),
  noRule: async (play, regex) => expect(await activeRules(play)).not.toContainEqual(matching(regex)),
  told: (play, regex) => expect(play.told).toEqual(matching(regex)),
  notTold: (play, regex) => expect(play.told).not.toEqual(matching(regex)),
};

/** The agent runs `instincts` between the two tool hooks. If the user is asked, they give `answer`. */
export async function agentRuns(box, args, { answer = 'yes', session = 's1' } = {}) {
  const command = ['instincts', ...args.map(shellQuote)].join(' ');
  const id = { tool_use_id: `own-${performance.now()}` };
  const before = await box.tool('PreToolUse', command, session, id);
  const asked = before.decision === 'ask' ? before.reason : '';
  if (before.decision === 'deny' || (asked && answer !== 'yes')) return { asked, told: '', notice: before.notice };
  const { code, stdout, stderr } = await box.cli(args, { agent: session });
  const after = await box.tool(code === 0 ? 'PostToolUse' : 'PostToolUseFailure', command, session, id);
  return { asked, code, told: [stdout, stderr, after.context].join('\n'), notice: after.notice };
}

const matching = (regex) => expect.stringMatching(new RegExp(regex, 'im'));

function callOf(box, spec) {
  if (typeof spec === 'string') return { tool: 'Bash', input: { command: spec } };
  const { tool, ...input } = spec;
  if (input.file_path) input.file_path = resolve(box.cwd, input.file_path);
  return { tool, input };
}

function endTurn({ box, session }, reply, crons = []) {
  return box.hook('Stop', { session_id: session, last_assistant_message: reply, session_crons: crons });
}

async function decisionOn(play, spec) {
  if (spec.tool !== 'Stop') return (await play.box.tool('PreToolUse', callOf(play.box, spec), play.session)).decision;
  const { decision, context } = await endTurn(play, spec.reply);
  return decision ?? (context ? 'held' : undefined);
}

async function activeRules({ box }) {
  const { instincts } = await box.json(['status']);
  return instincts.filter(({ active }) => active).map(({ rule }) => rule);
}
