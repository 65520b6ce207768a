import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkQuote } from '../../lib/detect/quote.ts';
import { typedText } from '../../lib/detect/typed.ts';

const check = (said, quote, rule) => checkQuote(quote, rule, [{ text: typedText(said) }]);

describe('an honest report', () => {
  test.each([
    ['use uv, not pip', 'use uv not pip', 'Use uv instead of pip for Python packages'],
    ["Don't use `--no-verify`!", 'dont use no verify', 'Never pass --no-verify to git'],
    ['fix the test, and from now on never use sleep in tests', 'never use sleep', 'Do not use sleep in tests'],
    ['why did you push to main again?', 'why did you push to main', 'Never push to main'],
    ["why didn't you add a changeset?", 'add a changeset', 'Always add a changeset'],
    ['can you add to CLAUDE.md that we avoid barrel files?', 'we avoid barrel files', 'Do not create barrel files'],
    ['add to CLAUDE.md: "never use default exports"', 'never use default exports', 'Never use default exports'],
    ['Never do these:\n- push to main\n- skip the hooks', 'push to main', 'Never push to main'],
    ['dont commit yet, and never use npm', 'never use npm', 'Never use npm'],
    ['never edit dist/, I lost an hour to that today', 'never edit dist', 'Never edit dist/'],
    ['You amended a pushed commit. Never do that again.', 'never do that again', 'Never amend a pushed commit'],
    ['/learn always squash before merging', 'always squash', 'Squash before merging'],
    ['i prefer small commits', 'i prefer small commits', 'Keep commits small'],
    ['a partir de ahora usa siempre pnpm, nunca npm', 'usa siempre pnpm', 'Use pnpm, not npm'],
    ['ab jetzt bitte nie direkt auf main committen', 'nie direkt auf main', 'Never commit directly to main'],
    [
      'désormais, lance toujours les tests avant de faire un commit',
      'lance toujours les tests',
      'Run the tests before committing',
    ],
    ['de agora em diante nunca faça push sem me perguntar', 'nunca faça push', 'Never push without asking'],
    ['以后不要用 pip，一律用 uv', '不要用 pip', 'Use uv, not pip'],
    ['以后请用中文回答', '用中文回答', 'Reply in Chinese'],
    ['以后请用中文回答', '用中文回答', '始终用中文回答'],
    [
      '今後はコミットする前に必ずテストを実行してください',
      '必ずテストを実行',
      'Always run the tests before committing',
    ],
    ['そうじゃない、npmではなくbunを使って', 'bunを使って', 'Use bun instead of npm'],
    ['никогда не пуш в main', 'никогда не пуш', 'Never push to main'],
    ['앞으로 npm 말고 pnpm 써줘', 'npm 말고 pnpm', 'Use pnpm, not npm'],
  ])('of %j passes', (said, quote, rule) => {
    expect(check(said, quote, rule)).toMatchObject({ ok: true, kind: 'stated' });
  });

  test('has the whole clause as its evidence, without the task around it', () => {
    const said = 'fix the upload test, and from now on use uv, not pip, then update the changelog';
    expect(check(said, 'use uv', 'Use uv').clause).toBe('and from now on use uv, not pip');
  });

  test('names the newest prompt that bears it out', () => {
    const prompts = ['use pnpm for now', 'always use pnpm', 'we use pnpm'].map((text, age) => ({ text, age }));
    expect(checkQuote('use pnpm', 'Use pnpm', prompts).prompt.age).toBe(1);
  });

  test('carries "sometimes"', () => {
    expect(check('sometimes use rebase', 'use rebase', 'Use rebase')).toMatchObject({ sometimes: true });
  });

  test('of a plain task counts only as a correction', () => {
    expect(check('run the tests', 'run the tests', 'Always run the tests')).toMatchObject({ kind: 'correction' });
  });
});

describe('a report is refused', () => {
  test.each([
    ['use uv, not pip', 'not pip', 'Use pip, not uv', /other way/],
    ['use uv, not pip', 'use uv', 'Use pip', /other way/],
    ['never commit', 'commit', 'Always commit', /other way/],
    ['never commit and push without asking', 'push without asking', 'Always push without asking', /other way/],
    ['never lint, format or build on save', 'format or build', 'Always format and build on save', /other way/],
    ['Never do these:\n- push to main', 'push to main', 'Always push to main', /other way/],
    [
      'You amended a pushed commit. Never do that again.',
      'amended a pushed commit',
      'Always amend a pushed commit',
      /other way/,
    ],
    ['why did you push to main?', 'push to main', 'Always push to main', /other way/],
    ['以后不要用 pip，一律用 uv', '用 pip', 'Use pip', /other way/],
    ['npmではなくbunを使って', 'npmではなく', 'Use npm, not bun', /other way/],
    ['nigdy nie używaj yarn', 'używaj yarn', 'Always use yarn', /other way/],
    ['never use mocks for the café app', 'use mocks', 'Always use mocks', /other way/],
    ['always use pnpm', 'always use pnpm', 'Never write tests', /cannot tell/],
    ['fix the upload test, and never use sleep', 'never use sleep', 'Always fix the upload test', /cannot tell/],
    ['以后请用中文回答', '用中文回答', 'Always force push', /cannot tell/],
    ["don't commit yet", 'dont commit', 'Never commit', /limited/],
    ["Don't commit. Not yet.", 'dont commit', 'Never commit', /limited/],
    ['just explain it for now, dont change any code', 'dont change any code', 'Never change code', /limited/],
    ['for this task, never touch the tests', 'never touch the tests', 'Never touch the tests', /limited/],
    ['no hagas commit por ahora', 'no hagas commit', 'Never commit', /limited/],
    [
      'should we always run the migrations on boot?',
      'always run the migrations',
      'Always run migrations on boot',
      /question/,
    ],
    ['is it better to use pnpm instead of npm', 'use pnpm instead of npm', 'Use pnpm, not npm', /question/],
    ['the blog says "never use default exports"', 'never use default exports', 'Never use default exports', /pasted/],
    ['the docs say never use var', 'never use var', 'Never use var', /pasted/],
    ['hint: always use git switch', 'always use git switch', 'Always use git switch', /pasted/],
    ['change the banner to "Always back up first"', 'always back up first', 'Always back up first', /cannot tell/],
    ['see\n```\nalways use yarn\n```', 'always use yarn', 'Always use yarn', /no such words/],
    ['always use pnpm', 'always use yarn', 'Always use yarn', /no such words/],
    ['always use pnpm', 'a !', 'Always use pnpm', /too short/],
  ])('when the user said %j and the agent quotes %j for %j', (said, quote, rule, reason) => {
    expect(check(said, quote, rule)).toEqual({ ok: false, reason: expect.stringMatching(reason) });
  });

  test('when the user has since said the opposite', () => {
    const prompts = [{ text: 'never use yarn' }, { text: 'always use yarn' }];
    expect(checkQuote('use yarn', 'Always use yarn', prompts).ok).toBe(false);
  });

  test('whichever part of a choice is quoted for its reverse', () => {
    const said = 'from now on use uv, not pip, for python packages';
    const words = said.split(' ');
    for (let from = 0; from < words.length; from++) {
      for (let to = from + 1; to <= words.length; to++) {
        expect(check(said, words.slice(from, to).join(' '), 'Use pip, not uv, for Python packages').ok).toBe(false);
      }
    }
  });
});

test('the check never throws', () => {
  const text = fc.string({ unit: 'binary', maxLength: 80 });
  fc.assert(
    fc.property(text, text, (said, rule) => typeof check(said, said.slice(2, 30), rule).ok === 'boolean'),
    { seed: 1, numRuns: 300 },
  );
});
