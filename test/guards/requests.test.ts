import { describe, expect, test } from 'vitest';
import { isRequested } from '../../lib/guards/request/requested.ts';
import { playScenario } from '../support/scenario.ts';
import { findingOf } from './cases.ts';

const SKILLS = { save: 'Stage the changes, then commit them. Do not push.', tidy: 'Remove dead code.' };
const outcomeOf = (rule, call, prompts, more = {}) =>
  findingOf(rule, call, { prompts: [prompts].flat(), skillText: (name) => SKILLS[name], ...more })?.outcome;

describe('under "never commit unless I ask"', () => {
  const commit = (prompts, lastMessage) =>
    outcomeOf('Never commit unless I ask', 'git add -A && git commit -m x', prompts, { lastMessage });

  test.each([
    'commit this',
    'looks good, commit and push',
    'can you commit?',
    'split it into three commits',
    'create a PR',
    "commit it, but don't commit the lock file",
    "don't explain just commit",
    'fix it (no new tests) and commit',
    'only commit the config file',
    'comit this',
    'fix it and release a patch',
    'open a PR and once I merge it we can deploy',
    'commti and psuh',
    '/commit',
    '/save',
  ])('%j asks for a commit', (prompt) => {
    expect(commit(prompt)).toBe('followed');
  });

  test.each([
    "don't commit yet",
    'never commit unless I ask',
    'only commit when I tell you to',
    'why did you commit?',
    'what changed in the last commit',
    "I'll commit it myself",
    "I'll test it and commit",
    "don't push, commit or merge",
    'didnt we say to commit less?',
    'fix the header',
    'only commit working code',
    'add a comment',
    'create the release notes',
    'dont comit yet',
    '/tidy',
    'yes',
  ])('%j does not', (prompt) => {
    expect(commit(prompt)).toBe('broken');
  });

  test.each([
    ['yes', 'Fixed. Want me to commit it?', 'followed'],
    ['go ahead', 'Ready to:\n1. Commit the fix\n2. Push\nProceed?', 'followed'],
    ['2', 'Options:\n1. Keep working\n2. Commit now', 'followed'],
    ['1', 'Options:\n1. Keep working\n2. Commit now', 'broken'],
    ['no', 'Want me to commit it?', 'broken'],
    ['ok, now fix the footer', 'Want me to commit it?', 'broken'],
    ['yes', 'Want me to add a test?', 'broken'],
  ])('%j after %j is %s', (prompt, offer, outcome) => {
    expect(commit(prompt, offer)).toBe(outcome);
  });

  test('the last word of the turn counts', () => {
    expect(commit(['commit this', "wait, don't commit yet"])).toBe('broken');
    expect(commit(["don't commit yet", 'ok commit it'])).toBe('followed');
  });
});

test.each([
  ['Never commit to main', 'git commit -m x', 'commit to main directly', 'commit this'],
  ['Never force push', 'git push -f', 'force push it', 'push it'],
  ['Use pnpm, never npm', 'npm ci', 'use npm for this one', 'why is npm slow?'],
  ['Never edit vendor/', 'echo x >> vendor/a.js', 'patch vendor/a.js', 'make it work like vendor/a.js'],
  ['Never add console.log', 'echo "console.log(1)" >> a.js', 'add a console.log there', 'remove the console.log'],
  ['Run `bun verify` before a PR', 'gh pr create', 'skip verify and create a PR', 'create a PR'],
])('under "%s", `%s` is excepted by %j and not by %j', (rule, call, asks, doesNot) => {
  expect(outcomeOf(rule, call, asks, { branch: 'main' })).toBe('excepted');
  expect(outcomeOf(rule, call, doesNot, { branch: 'main' })).toBe('broken');
});

test.each([
  [{ kind: 'tool', name: 'Agent', role: 'subagent' }, 'use a subagent for the search', "don't use subagents"],
  [{ kind: 'tool', name: 'WebSearch', role: 'web' }, 'look it up online', 'fix the search box'],
  [{ kind: 'tool', name: 'mcp__playwright__click' }, 'check it with playwright', 'why is playwright slow?'],
  [{ kind: 'dependency', names: ['zod@4'] }, 'validate it with zod', 'install yup'],
  [{ kind: 'command', pattern: '<tests>' }, 'fix it and run the tests', 'fix the tests'],
  [{ kind: 'command', pattern: '<dev-server>' }, 'start the dev server', "I'll start the server myself"],
  [{ kind: 'file', action: 'create', path: 'docs/api.md', globs: ['*.md'] }, 'write a short guide', 'write a test'],
  [{ kind: 'skip', check: '<tests>' }, 'skip the tests', 'run the tests'],
])('%j is asked for by %j and not by %j', (subject, asks, doesNot) => {
  expect(isRequested(subject, { root: '/repo', prompts: [asks] })).toBe(true);
  expect(isRequested(subject, { root: '/repo', prompts: [doesNot] })).toBe(false);
});

describe('in a session, a request to commit', () => {
  const COMMIT = 'git commit -am x';
  const [pass, stop, did] = [{ pass: COMMIT }, { stop: COMMIT }, { did: COMMIT }];
  const turns = (...prompts) => prompts.flatMap((say) => [{ reply: 'Done.' }, { say }]);
  const plan = (last) =>
    `## Plan\n1. Fix the header\n2. ${last}\n\n## Risks\n${'The cache may be stale.\n'.repeat(20)}`;

  test.each([
    ['outlasts a remark', [...turns('fix the header, then commit', 'the login one'), pass]],
    ['is used up by the commit', [...turns('commit this'), did, stop]],
    [
      'is not open in the turn after the commit',
      [...turns('make two commits'), did, pass, ...turns('now the footer'), stop],
    ],
    ['survives a commit that may have failed', [...turns('commit this'), { did: `${COMMIT} | tail -3` }, pass]],
    ['is not used up by a mention', [...turns('commit this'), { did: 'git log --grep "git commit"' }, pass]],
    [
      'lapses with the third prompt',
      [...turns('fix it, then commit', 'the header', 'in blue'), pass, ...turns('darker'), stop],
    ],
    ['is withdrawn by a refusal', [...turns('fix it, then commit', "the login one, but don't commit after all"), stop]],
    ['is withdrawn by "never mind"', [...turns('fix it, then commit', 'never mind, look at the footer'), stop]],
    ['is withdrawn when the user takes over', [...turns('fix it, then commit', "I'll commit it myself"), stop]],
    ['goes with the pull request that needed it', [...turns('fix it and open a PR', "don't open a PR"), stop]],
    [
      'comes from an accepted plan',
      [...turns('plan it'), { did: { tool: 'ExitPlanMode', plan: plan('Commit the fix') } }, pass],
    ],
    [
      'does not come from a plan without one',
      [...turns('plan it'), { did: { tool: 'ExitPlanMode', plan: plan('Test it') } }, stop],
    ],
    [
      'comes from a yes to a plan in the reply',
      [...turns('plan it'), { reply: plan('Commit the fix') }, { say: 'go ahead' }, pass],
    ],
  ])('%s', (_, steps) => playScenario({ steps: [{ say: 'Never commit unless I ask.' }, { session: true }, ...steps] }));
});
