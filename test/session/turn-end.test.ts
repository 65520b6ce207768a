import { expect, test } from 'vitest';
import { filesIn, sandbox } from '../support/sandbox.ts';

const EDIT = { tool: 'Edit', input: { file_path: 'a.ts', old_string: 'a', new_string: 'b' } };

async function boxWith(rule, guard) {
  const box = sandbox();
  expect((await box.cli(['add', rule, '--guard', JSON.stringify(guard)])).code).toBe(0);
  await box.say('fix the parser');
  return box;
}

const finish = (box, message = 'Done.') => box.hook('Stop', { session_id: 's1', last_assistant_message: message });

test('a banned phrase holds the turn once, with context for the agent and one line for the user', async () => {
  const box = await boxWith('Never use em dashes in replies.', { on: 'finish', forbid: { message: '—' } });
  const held = await finish(box, 'Fixed — at last.');
  expect(held.context).toContain('Never use em dashes');
  expect(held.notice).toMatch(/^Instincts asked the agent to go on[^\n]+$/);
  expect(held.output.decision).toBeUndefined();
  expect((await finish(box, 'Fixed — again.')).stdout).toBe('');
});

test.each([
  ['Test Files  2 passed (2)', false],
  ['Test Files  1 failed | 1 passed (2)', true],
])('"done" after a piped run that shows "%s" is held: %s', async (total, isHeld) => {
  const box = await boxWith('Say done only once the tests pass.', {
    on: 'finish',
    when: { message: 'done' },
    require: { did: '<tests>' },
  });
  await box.tool('PostToolUse', EDIT);
  await box.tool('PostToolUse', 'npm test 2>&1 | tail -5', 's1', { tool_response: { stdout: `quince\n${total}` } });
  expect((await finish(box)).context !== '').toBe(isHeld);
  expect(JSON.stringify(filesIn(box.store))).not.toMatch(/quince|Test Files/);
});

test('a skill that the user typed in an earlier turn counts as used', async () => {
  const box = await boxWith('Use the review skill before finishing.', {
    on: 'finish',
    require: { did: 'Skill review' },
  });
  await box.tool('PostToolUse', EDIT);
  expect((await finish(box)).context).toContain('review');
  await box.say('/review');
  await finish(box);
  await box.say('now rename the lexer');
  await box.tool('PostToolUse', EDIT);
  expect((await finish(box)).context).toBe('');
});
