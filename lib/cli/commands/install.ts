import { dirname } from 'node:path';
import type { Command } from 'commander';
import { doctor } from '../../install/doctor.ts';
import { type Installed, type InstallOptions, install } from '../../install/install.ts';
import { shellQuote } from '../../rules/command-line.ts';
import { handleAnywhere } from '../command.ts';
import { renderFailures, renderTrial } from './doctor.ts';

export function define(command: Command): void {
  command
    .option('--dry-run', 'show what would be done, and change nothing')
    .option('--mcp', 'also register the MCP server');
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
}: Installed): string[] {
  const rules = permissions.allow.length + permissions.ask.length;
  return [
    `  Program   in ${store}, which will also hold your rules`,
    `  Settings  ${settings}: ${settingsChanged ? `${hooks.length} hooks and ${rules} permission rules` : 'already up to date'}`,
    ...(mcp ? ['  MCP       the server "instincts", for all your projects'] : []),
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
