import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readImportFile } from '../../../lib/formats/import/read.ts';
import { stopsExample } from '../../../lib/guards/examples.ts';
import { armed } from '../../guards/cases.ts';

function read(header, message = 'Do not.') {
  return readImportFile({ name: 'hookify.x.local.md', text: `---\n${header}\n---\n${message}\n` })[0];
}
const bash = (pattern) => `event: bash\naction: block\npattern: ${pattern}`;
const when = (event, ...conditions) => {
  const items = conditions.map(
    ([field, operator, pattern]) => `  - field: ${field}\n    operator: ${operator}\n    pattern: ${pattern}`,
  );
  return `event: ${event}\naction: block\nconditions:\n${items.join('\n')}`;
};
const stops = (guard, example) => armed(guard).some((one) => stopsExample(one, example));
const edit = (file, text = 'x') => ({ file, text });

test.each([
  [bash('rm\\s+-rf'), ['sudo rm -rf /srv', 'RM -RF x'], ['rm x', 'echo "rm -rf"']],
  [bash('"\\bnpm\\s+(i|install)\\b"'), ['npm i'], ['pnpm install', 'npm init']],
  [bash('"chmod\\\\s+777"'), ['chmod 777 x'], ['chmod 755 x']],
  [bash('(?i)\\A(?P<tool>terraform|tofu) destroy'), ['tofu destroy'], ['terraform plan']],
  [bash('[Dd]ropdb'), ['dropdb shop'], ['createdb shop']],
  [
    when('bash', ['command', 'starts_with', 'git push'], ['command', 'contains', '--force']),
    ['git push --force'],
    ['git push', 'rm --force x'],
  ],
  ['event: file\naction: block\npattern: debugger;', [edit('a.js', 'debugger;')], [edit('a.js', 'debug;')]],
  [
    when('file', ['file_path', 'regex_match', '/core/.*\\.tsx?$'], ['new_text', 'contains', 'fetch(']),
    [edit('src/core/a/b.tsx', 'fetch(url)')],
    [edit('src/ui/a.ts', 'fetch(url)'), edit('src/core/a.ts')],
  ],
  [
    when('file', ['file_path', 'regex_match', '\\.env|secrets'], ['file_path', 'not_contains', '.example']),
    [edit('.env.local'), edit('ops/secrets/db.yml')],
    [edit('.env.example'), edit('src/env.ts')],
  ],
])('makes a guard of %j', (header, stopped, passed) => {
  const { guard } = read(header);
  expect(stopped.filter((example) => !stops(guard, example))).toEqual([]);
  expect(passed.filter((example) => stops(guard, example))).toEqual([]);
});

test.each([
  ['event: bash\npattern: git commit', 'it only warns'],
  ['event: stop\naction: block\npattern: .*', 'guards do not watch "stop" events'],
  [bash('a++b'), 'not a regular expression that JavaScript can run'],
  [bash('.*'), 'no example of its pattern was stopped'],
  [bash('git commit(?!.*SHOP-\\d+)'), 'it may depend on the text of a message'],
  [when('bash', ['command', 'contains', 'git commit'], ['command', 'not_contains', 'SHOP-']), 'command not_contains'],
  [when('file', ['file_path', 'regex_match', 'v\\d+\\.sql$']), 'cannot be written as globs'],
  [when('file', ['old_text', 'contains', 'Copyright']), 'the field "old_text"'],
  [`${when('bash', ['command', 'contains', 'git'])}\n  - { field: command }`, 'guards cannot test'],
])('keeps %j as advice that says when it holds', (header, reason) => {
  expect(read(header)).toMatchObject({
    rule: expect.stringMatching(/^Do not\. \(When the /),
    note: expect.stringContaining(reason),
  });
  expect(read(header).guard).toBeUndefined();
});

test('skips a disabled rule', () => {
  expect(read(`enabled: False\n${bash('rm')}`)).toEqual({ record: '', skipped: 'it is disabled' });
});

test('makes plain sentences of a decorated message, and keeps the whole below them', () => {
  const { rule, body } = read(
    bash('dropdb'),
    '⚠️ **BLOCKED: Shared database**\n\nRun this:\n```\nmake db\n```\n- Ask first',
  );
  expect(rule).toBe('Shared database. Ask first.');
  expect(body).toContain('make db');
});

test('any pattern gives a guard that passes its own trial, or a reason', () => {
  const pieces = [...'ab.*+?|()[]^$\\ /{}-', '\\s+', '\\b', '(?!', '(?:', '{2,}', '{999999}', '[^a]', 'npm'];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }), fc.boolean(), (pattern, isPath) => {
      const { guard, note } = read(isPath ? when('file', ['file_path', 'regex_match', pattern]) : bash(pattern));
      if (guard) expect([stops(guard, guard.wrong), stops(guard, guard.right)]).toEqual([true, false]);
      else expect(note).toMatch(/^no guard, as /);
    }),
    { numRuns: 400 },
  );
});
