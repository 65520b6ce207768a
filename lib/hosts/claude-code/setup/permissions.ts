import { MCP_PERMISSIONS } from './mcp.ts';

export type Permissions = { allow: string[]; ask: string[] };

/** Commands that only read, or add evidence that we check. */
const UNPROMPTED = [
  'status',
  'show',
  'review',
  'detect',
  'check',
  'replay',
  'audit',
  'add',
  'enforce',
  'learn',
  'observe',
  'gate',
  'conventions',
  'discover',
  'help',
];

/** Allowed only to the letter: with a path, `export` could write anywhere. */
const UNPROMPTED_EXACTLY = ['export', 'export --json', 'export --global', '--help'];

/** Commands that weaken or confirm a rule. These prompt even under bypassPermissions. */
export const USERS_DECISION = [
  ...['confirm', 'contradict', 'forget', 'undo', 'pause', 'guard', 'promote', 'merge'],
  ...['share', 'import', 'backfill', 'uninstall', 'edit', 'suspend'],
];

export const RUNNER_PERMISSIONS: Permissions = {
  allow: [
    ...UNPROMPTED.map((command) => `Bash(instincts ${command} *)`),
    ...UNPROMPTED_EXACTLY.map((command) => `Bash(instincts ${command})`),
    'Skill(enforce)',
  ],
  ask: USERS_DECISION.map((command) => `Bash(instincts ${command} *)`),
};

export const ALL_PERMISSIONS: Permissions = {
  allow: [...RUNNER_PERMISSIONS.allow, ...MCP_PERMISSIONS.allow],
  ask: [...RUNNER_PERMISSIONS.ask, ...MCP_PERMISSIONS.ask],
};
