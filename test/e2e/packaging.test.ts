// The package as users get it.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { parseSettings } from '../../lib/hosts/claude-code/settings.ts';
import { ourHooksIn } from '../../lib/hosts/claude-code/setup/edit-settings.ts';
import { NPM } from '../support/npm.ts';
import { processSandbox, run } from '../support/sandbox.ts';
import { REPO, scratchDir } from '../support/scratch.ts';

async function sh(box, command, cwd = box.cwd) {
  const result = await run('/bin/sh', ['-c', command], {
    cwd,
    env: { ...box.env, ...NPM, npm_config_prefix: join(box.home, 'global') },
  });
  if (result.code !== 0) throw new Error(`${command}\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

function fire(box, event, fields) {
  const settings = parseSettings(box.read(join(box.configDir, 'settings.json')));
  const { command } = ourHooksIn(settings).find((entry) => entry.event === event).hook;
  const input = JSON.stringify({ session_id: event, cwd: box.cwd, hook_event_name: event, ...fields });
  return run('/bin/sh', ['-c', command], { cwd: box.cwd, env: box.env, input });
}

async function expectTheMainJob(box) {
  await fire(box, 'UserPromptSubmit', { prompt: 'From now on, always use pnpm instead of npm' });
  expect((await fire(box, 'SessionStart', { source: 'startup' })).stdout).toContain('Always use pnpm');
  expect(await sh(box, `'${box.store}/bin/instincts' status`)).toContain('1 active (1 enforced)');
}

describe('the package', { timeout: 600_000 }, () => {
  let source;
  let packed;
  const specs = {
    tarball: () => `file:${join(source.home, packed.filename)}`,
    'git URL': () => `git+file://${source.cwd}`,
  };

  beforeAll(async () => {
    source = processSandbox({ name: 'instincts' });
    for (const name of readdirSync(REPO).filter((entry) => !['node_modules', '.git'].includes(entry))) {
      cpSync(join(REPO, name), join(source.cwd, name), { recursive: true, verbatimSymlinks: true });
    }
    source.git('add', '-A');
    source.git('commit', '-q', '-m', 'Release');
    [packed] = Object.values(JSON.parse(await sh(source, `npm pack --json --pack-destination '${source.home}'`)));
  });

  it('holds only what users need', () => {
    const tops = new Set(packed.files.map(({ path }) => path.split('/')[0]));
    expect([...tops].sort()).toEqual(['LICENSE', 'README.md', 'hooks', 'install.ts', 'lib', 'package.json', 'skills']);
  });

  it.each(Object.keys(specs))('works from a %s with npm i -g, and goes on once that copy is deleted', async (kind) => {
    const box = processSandbox();
    await sh(box, `npm i -g '${specs[kind]()}' && ../global/bin/instincts install`);
    rmSync(join(box.home, 'global'), { recursive: true });
    await expectTheMainJob(box);
  });

  it.each(Object.keys(specs))('works from a %s with npx', async (kind) => {
    const box = processSandbox();
    await sh(box, `npm_config_npx_cache='${scratchDir()}' npx --yes '${specs[kind]()}' install`);
    await expectTheMainJob(box);
  });

  it("installs by the README's line without the test tools, and upgrades under running hooks", async () => {
    const box = processSandbox();
    const clone = join(box.home, 'clone');
    box.git('clone', '-q', source.cwd, clone);
    const line = /^npm .*install\.ts/m.exec(box.read(join(clone, 'README.md')))[0];
    expect(await sh(box, line, clone)).toContain('✓ The next session is given it');
    expect(readdirSync(join(clone, 'node_modules'))).not.toContain('vitest');
    await expectTheMainJob(box);

    box.write(join(clone, 'lib/rules/limits.ts'), `${box.read(join(clone, 'lib/rules/limits.ts'))}// Upgraded.\n`);
    let isUpgrading = true;
    const upgrade = sh(box, 'npx tsx install.ts', clone).finally(() => {
      isUpgrading = false;
    });
    for (let session = 0; isUpgrading; session++) {
      const call = { session_id: `s${session}`, tool_name: 'Bash', tool_input: { command: 'npm install' } };
      expect(await fire(box, 'PreToolUse', call)).toMatchObject({ code: 0, stdout: expect.stringContaining('"deny"') });
    }
    await upgrade;
    rmSync(clone, { recursive: true });
    expect(box.read(join(box.store, 'app/current/lib/rules/limits.ts'))).toContain('// Upgraded.');
    await expectTheMainJob(box);
  });
});
