// One process answers many events here, as a server does.

import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { shellCall } from '../../lib/guards/call.ts';
import { answerHook } from '../../lib/hosts/claude-code/answer.ts';
import { PRE_TOOL_USE, STOP, USER_PROMPT_SUBMIT } from '../../lib/hosts/claude-code/payload.ts';
import { handle } from '../../lib/session/handle.ts';
import { readFaults } from '../../lib/store/faults.ts';
import { openSession } from '../../lib/store/session.ts';
import { sandbox } from '../support/sandbox.ts';

/** `send(event, session)` answers an event of a host that may differ from Claude Code. */
function setUp(host = {}) {
  const box = sandbox();
  const context = box.context();
  const send = (event, session = 's1') =>
    handle(event, { ...context, host: { ...context.host, ...host }, now: new Date(), session });
  const say = (text, session) => send({ type: 'prompt', text, author: 'user' }, session);
  const decisionOn = async (command, session, more) =>
    (await send({ type: 'before-call', call: shellCall(command, box.cwd), ...more }, session)).decision?.kind;
  return { box, send, say, decisionOn };
}

describe('handle', () => {
  it('brings a rule into later sessions, and keeps the turns of each apart', async () => {
    const { send, say, decisionOn } = setUp();
    await say('Always use pnpm, never npm.');
    expect((await send({ type: 'session-start', source: 'startup' }, 's2')).forAgent).toContain('pnpm');
    expect(await decisionOn('npm install', 's2')).toBe('deny');
    expect(await decisionOn('npm install', 's3')).toBe('deny');
    expect(await decisionOn('npm install', 's2')).toBe('ask');
  });

  it('denies a retry again where the host cannot ask', async () => {
    const { say, decisionOn } = setUp({ canAsk: false });
    await say('Always use pnpm, never npm.');
    expect([await decisionOn('npm install', 's2'), await decisionOn('npm install', 's2')]).toEqual(['deny', 'deny']);
  });

  it('learns from what the user typed while refusing a call, once', async () => {
    const { box, send, decisionOn } = setUp();
    const refusal = {
      type: 'refusal',
      id: 'r1',
      call: shellCall('pip install a', box.cwd),
      feedback: 'Always use uv, never pip.',
    };
    expect((await send(refusal)).notice).toContain('Instincts learned');
    await send(refusal);
    expect(openSession(box.context(), 's1').count('prompt')).toBe(1);
    expect(await decisionOn('pip install a', 's2')).toBe('deny');
  });

  it('records each file of a call that edits several, and none of their text', async () => {
    const { box, send } = setUp();
    const edits = [
      { action: 'write', path: 'a.ts', added: 'private text' },
      { action: 'delete', path: 'b.ts' },
    ];
    await send({
      type: 'after-call',
      call: { kind: 'edit', tool: 'apply_patch', cwd: box.cwd, edits },
      result: { ok: true },
    });
    const calls = openSession(box.context(), 's1').read('call');
    expect(calls).toMatchObject([
      { action: 'write', path: 'a.ts' },
      { action: 'delete', path: 'b.ts' },
    ]);
    expect(JSON.stringify(calls)).not.toContain('private');
  });

  it('lets through what a skill asks for when only the transcript has its text', async () => {
    const { box, say, decisionOn } = setUp();
    await say('Never commit unless I ask.');
    await say('/tools:wrap', 's2');
    const lines = [
      {
        type: 'user',
        message: { content: '<command-message>wrap</command-message><command-name>/tools:wrap</command-name>' },
      },
      { type: 'user', isMeta: true, message: { content: 'Commit the changes.' } },
    ];
    const transcript = box.write(join(box.home, 's2.jsonl'), lines.map((line) => JSON.stringify(line)).join('\n'));
    expect(await decisionOn('git commit -m a', 's2', { transcript })).toBeUndefined();
    expect(await decisionOn('git commit -m a', 's2')).toBe('deny');
  });

  it('reads the calls of a session file that names only their tools', () => {
    const box = sandbox();
    const line = (tool) =>
      `${JSON.stringify({ t: 'call', ts: '2026-01-01T00:00:00.000Z', tool, cwd: '/', ok: true })}\n`;
    box.write(join(box.store, 'state/sessions/old.ndjson'), ['Bash', 'Write', 'Edit', 'Skill'].map(line).join(''));
    expect(
      openSession(box.context(), 'old')
        .read('call')
        .map(({ action }) => action),
    ).toEqual(['run', 'write', 'patch', undefined]);
  });
});

describe('answerHook', () => {
  const answer = (box, hook, payload) =>
    answerHook(hook, payload, handle, { env: box.env, platform: process.platform, claimedNotices: new Set() });

  it("turns a payload into the host's output", async () => {
    const box = sandbox();
    await answer(box, USER_PROMPT_SUBMIT, { session_id: 's1', cwd: box.cwd, prompt: 'Always use pnpm, never npm.' });
    const call = { session_id: 's2', cwd: box.cwd, tool_name: 'Bash', tool_input: { command: 'npm ci' } };
    expect(await answer(box, PRE_TOOL_USE, call)).toMatchObject({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny' },
    });
  });

  it('gives no output for a bad payload, and leaves the cause for doctor', async () => {
    const box = sandbox();
    expect(await answer(box, STOP, { cwd: box.cwd })).toBeUndefined();
    expect(JSON.stringify(readFaults(box.store))).toContain('no session_id');
  });
});
