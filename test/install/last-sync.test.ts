import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { runnerPath } from '../../lib/hosts/installed.ts';
import { shellQuote } from '../../lib/rules/command-line.ts';
import { bundledRunner } from '../support/bundles.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';

const RULES = ['Use pnpm, not npm', 'Answer in British English'];

async function withRules() {
  const box = sandbox({ files: { 'CLAUDE.md': '# Notes\n' } });
  box.write(runnerPath(box.store), '');
  await box.cli(['add', RULES[0]]);
  await box.cli(['add', RULES[1], '--global']);
  return box;
}

/** `script` gives the command a terminal, where `key` answers the question. */
async function uninstallInTerminal(box, flags, key) {
  const command = [process.execPath, await bundledRunner(), 'uninstall', ...flags].map(shellQuote).join(' ');
  const child = spawn('script', ['-qec', `stty cols 120; ${command}`, '/dev/null'], { cwd: box.cwd, env: box.env });
  let [shown, asked] = ['', false];
  child.stdout.on('data', (chunk) => {
    shown += chunk;
    if (asked || !shown.includes('before uninstalling?')) return;
    asked = true;
    child.stdin.write(key);
  });
  await once(child, 'close');
  return asked;
}

function outcomeOf(box) {
  const written = box.read('CLAUDE.md') + (filesIn(box.configDir)['CLAUDE.md'] ?? '');
  return { synced: RULES.filter((rule) => written.includes(rule)), removed: !existsSync(runnerPath(box.store)) };
}

describe.skipIf(process.platform !== 'linux')("uninstall's offer to sync", () => {
  it.each([
    ['writes the rules after a yes', [], 'y', { asked: true, synced: RULES, removed: true }],
    ['writes nothing after a no', [], 'n', { asked: true, synced: [], removed: true }],
    ['removes nothing after Ctrl-C', [], '\x03', { asked: true, synced: [], removed: false }],
    ['is declined by --yes', ['--yes'], 'y', { asked: false, synced: [], removed: true }],
  ])('%s', async (_, flags, key, expected) => {
    const box = await withRules();
    const asked = await uninstallInTerminal(box, flags, key);
    expect({ asked, ...outcomeOf(box) }).toEqual(expected);
  });

  it('is declined without a terminal', async () => {
    const box = await withRules();
    await box.cli(['uninstall']);
    expect(outcomeOf(box)).toEqual({ synced: [], removed: true });
  });
});
