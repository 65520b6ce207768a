import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { touchedBy } from '../../../lib/rules/brief/touches.ts';
import { triggersOf } from '../../../lib/rules/triggers.ts';

const touches = (input, trigger_patterns, anti_patterns = []) => touchedBy(input)({ trigger_patterns, anti_patterns });

describe("a rule's own triggers", () => {
  it.each([
    ['Use pnpm instead of npm', { text: 'run NPM install for me.' }],
    ['Never commit to main', { text: 'I am done, start committing' }],
    ['No co-author lines', { text: 'commit this' }],
    ['Add a changeset to every PR', { text: 'open a pull request' }],
    ['Ask before adding dependencies', { text: 'update the dependencies' }],
    ['Never swallow exceptions', { text: 'why is this exception swallowed?' }],
    ['Use HybridCache, not IMemoryCache', { text: 'inject `IMemoryCache` here' }],
    ['Never use print in Python', { path: 'app/db.py' }],
    ['Never edit src/generated/', { path: '/home/a/app/src/generated/models/user.ts' }],
    ['Never edit src/generated/', { path: 'C:\\App\\src\\Generated\\user.ts' }],
    ['Never edit src/generated/', { text: 'what is in @src/generated?' }],
    ['Never edit config/prod.yml', { path: '/app/config/prod.yml' }],
    ['Never read .env', { text: 'look at api/.env:12' }],
    ['Keep the README current', { path: 'README.md' }],
    ['No default exports', { text: 'make it the default export' }],
    ['No console.log', { text: 'add a console.log(user) there' }],
  ])('bring up "%s" for %j', (rule, input) => {
    expect(touches(input, triggersOf(rule))).toBe(true);
  });

  it.each([
    ['Use pnpm instead of npm', { text: 'use the blue icon instead' }],
    ['Never commit to main', { text: 'the main page is slow' }],
    ['Never commit to main', { path: 'src/commit/main.ts' }],
    ['Never swallow exceptions', { text: 'what does this exception mean' }],
    ['Never use print in Python', { path: 'app/db.pyc' }],
    ['Never edit vendor/', { path: 'src/myvendor/a.ts' }],
    ['Never read .env', { path: '.env.example' }],
  ])('leave "%s" alone for %j', (rule, input) => {
    expect(touches(input, triggersOf(rule))).toBe(false);
  });
});

describe('patterns that a person wrote', () => {
  it('keeps quiet when an anti-pattern matches too', () => {
    expect(touches({ path: 'src/a.ts' }, ['*.ts'], ['*.test.ts'])).toBe(true);
    expect(touches({ path: 'src/a.test.ts' }, ['*.ts'], ['*.test.ts'])).toBe(false);
    expect(touches({ text: 'run npm publish' }, ['npm'], ['npm publish'])).toBe(false);
  });

  it('reads globs with folders in the middle, and any letter case', () => {
    expect(touches({ path: 'src/api/v1/User.ts' }, ['SRC/**/*.ts'])).toBe(true);
    expect(touches({ path: 'src/User.ts' }, ['src/**/*.ts'])).toBe(true);
    expect(touches({ path: 'lib/User.ts' }, ['src/**/*.ts'])).toBe(false);
    expect(touches({ path: 'Dockerfile' }, ['**/Dockerfile'])).toBe(true);
  });

  it('finds a word in a script that has no spaces', () => {
    expect(touches({ text: '変更をコミットして' }, ['コミット'])).toBe(true);
  });

  it('answers for any text and pattern, and matches nothing without triggers', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(text, text, (input, pattern) => {
        expect(touches({ text: input, path: input }, [pattern], [pattern])).toBe(false);
        expect(touches({ text: input }, triggersOf(''))).toBe(false);
      }),
      { seed: 7 },
    );
  });
});
