import { describe, expect, test } from 'vitest';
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
