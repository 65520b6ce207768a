import { dirname } from 'node:path';
import type { Command } from 'commander';
import { setupOf } from '../../hosts/installed.ts';
import { type Diagnosis, doctor } from '../../install/doctor.ts';
import { type Installed, type InstallOptions, install } from '../../install/install.ts';
import { uninstall } from '../../install/uninstall.ts';
import { shellQuote } from '../../rules/command-line.ts';
import { handleAnywhere } from '../command.ts';

export function defineInstall(command: Command): void {
  command
    .option('--dry-run', 'show what would be done, and change nothing')
    .option('--mcp', 'also register the MCP server')
    .option('--warm', 'have the MCP server answer tool hooks, so that a call starts no process')
    .option('--no-warm', 'go back to a script for every hook');
  handleAnywhere<InstallOptions>(command, async ({ options }) => {
    const installed = await install(process.env, options);
    if (options.dryRun) return { json: installed, text: ['Would install:', ...partsOf(installed)].join('\n') };
    const diagnosis = await doctor(process.env, process.cwd());
    const sections = [
      ['Installed:', ...partsOf(installed)].join('\n'),
      nextSteps(installed),
      [renderTrial(diagnosis), ...renderFailures(diagnosis)].join('\n'),
    ];
    return { json: { ...installed, doctor: diagnosis }, text: sections.join('\n\n'), failed: !diagnosis.ok };
  });
}

function partsOf({
  store,
  settings,
  settingsChanged,
  backup,
  hooks,
  permissions,
  skills,
  skillsKept,
  mcp,
  warm,
}: Installed): string[] {
  const rules = permissions.allow.length + permissions.ask.length;
  return [
    `  Program   in ${store}, which will also hold your rules`,
    `  Settings  ${settings}: ${settingsChanged ? `${hooks.length} hooks and ${rules} permission rules` : 'already up to date'}`,
    ...(mcp ? ['  MCP       the server "instincts", for all your projects'] : []),
    ...(warm ? ['            It answers the tool hooks. "instincts install --no-warm" goes back to scripts'] : []),
    ...(backup ? [`  Backup    ${backup}`] : []),
    `  Skills    ${skills.map((name) => `/${name}`).join(', ') || 'none'}`,
    ...skillsKept.map((name) => `            /${name} is left as it is, since you have your own`),
  ];
}

function nextSteps({ runner, store }: Installed): string {
  const path =
    process.platform === 'win32'
      ? `add ${dirname(runner)} to your PATH`
      : `export PATH=${shellQuote(dirname(runner))}:"$PATH"`;
  return [
    'Start a new Claude Code session, and tell it a rule.',
    'To use the "instincts" command in a terminal too, put this in your shell profile:',
    `  ${path}`,
    ...(process.env.INSTINCTS_HOME
      ? [`  export INSTINCTS_HOME=${shellQuote(store)}    # Claude Code needs this one too`]
      : []),
    'Then "instincts backfill" finds the rules that you have already said in past sessions.',
  ].join('\n');
}

const MARKS = { ok: '✓', warn: '!', fail: '✗' };

export function defineDoctor(command: Command): void {
  handleAnywhere(command, async () => {
    const diagnosis = await doctor(process.env, process.cwd());
    const checks = diagnosis.checks.map(({ name, level, detail }) => `${MARKS[level]} ${name}: ${detail}`);
    return { json: diagnosis, text: `${checks.join('\n')}\n\n${renderTrial(diagnosis)}`, failed: !diagnosis.ok };
  });
}

function renderTrial({ steps }: Diagnosis): string {
  if (steps.length === 0) return '';
  const lines = steps.map(
    ({ name, level, detail }) => `${MARKS[level]} ${name}\n    ${detail.replaceAll('\n', '\n    ')}`,
  );
  return ['The installed hooks, on a throwaway store:', ...lines].join('\n');
}

function renderFailures({ checks }: Diagnosis): string[] {
  return checks.filter(({ level }) => level === 'fail').map(({ detail }) => `${MARKS.fail} ${detail}`);
}

export function defineUninstall(command: Command): void {
  handleAnywhere(command, async ({ interactive }) => {
    if (interactive) await (await import('../last-sync.ts')).offerLastSync();
    const removed = uninstall(process.env);
    const { wasInstalled, settings, store, skillsKept } = removed;
    const lines = [
      wasInstalled
        ? `Removed the program, its skills, and its hooks and permissions in ${settings}.`
        : setupOf(process.env) === 'plugin'
          ? 'This is the plugin. To remove it and keep your rules, run "claude plugin uninstall instincts@instincts".'
          : 'Instincts is not installed.',
      ...skillsKept.map((name) => `The skill /${name} is your own or has your edits, so it stays.`),
      ...(wasInstalled ? [`Your rules stay in ${store}.`] : []),
    ];
    return { json: removed, text: lines.join('\n') };
  });
}
