import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supports } from '../../lib/rules/support.ts';

describe("whether the user's clause supports the agent's rule", () => {
  it.each([
    ['no, use pnpm', 'Always use pnpm instead of npm for installing packages'],
    ["Don't use IMemoryCache in this endpoint", 'Always use HybridCache over IMemoryCache, for stampede protection'],
    ['why did you push to main again?', 'Never push to main'],
    ['why did you use axios instead of fetch', 'Use fetch, not axios'],
    ['stop with the comments', 'Do not add comments to obvious code'],
    ['never commit to main', 'Never commit to main; open a pull request from a branch'],
    ['you forgot the changelog again', 'Always update the changelog'],
    ['ask me before you delete anything', 'Never delete files without asking'],
    ["don't touch src/gen/api.ts, it's generated", 'Never edit files under src/gen/'],
    ['the tests have to pass before you push', 'Run the tests before every push'],
    ['never commit the TODO file', 'Do not commit TODO.md'],
    ["don't return the entity from the handler", 'Return an envelope from a handler, never the entity'],
    ['stop putting validation in the controller', 'Put validation in a validator class, not in the controller'],
    ["don't store prices as floats", 'Store prices as integer cents, never as floats'],
    ['we use Mapperly for mapping here, AutoMapper went commercial', 'Use Mapperly instead of AutoMapper for mapping'],
    ['use pnpm, npm is too slow', 'Use pnpm, not npm'],
    ['a partir de ahora usa siempre pnpm, nunca npm', 'Use pnpm instead of npm'],
    ['そうじゃない、npmではなくbunを使って', 'Use bun, not npm'],
    ['以后不要用 pip，一律用 uv', 'Use uv instead of pip'],
  ])('accepts "%s" for "%s"', (clause, rule) => {
    expect(supports(clause, rule)).toBe('yes');
  });

  it.each([
    ['never use npm here', 'Always use npm'],
    ['use uv, not pip', 'Use pip instead of uv'],
    ['always use pnpm', 'Always use yarn'],
    ["don't push to main", 'Push to main'],
    ['always run the tests before committing', 'Skip the tests before committing'],
    ['never commit unless I ask', 'Commit without asking'],
    ['use pnpm, not npm', 'Never use pnpm or npm'],
    ["don't store prices as floats", 'Store prices as floats, never as cents'],
    ["don't commit or push", 'Commit often, but never push'],
    ['never use npm or yarn', 'Use npm, not yarn'],
    ['use pnpm, npm is too slow', 'Use npm, not pnpm'],
    ['why did you delete the lockfile?', 'Always delete the lockfile'],
  ])('sees that "%s" points away from "%s"', (clause, rule) => {
    expect(supports(clause, rule)).toBe('reversed');
  });

  it.each([
    ['please fix the login page', 'Always use pnpm'],
    ['never push to main', 'Never commit to main'],
    ['never edit config/dev.yml', 'Never edit config/prod.yml'],
    ['are the tests green on the new machine', 'Always delete failing tests'],
    ['always use pnpm', 'Always use pnpm and deploy to production after each change'],
    ['never use npm', 'Never use npm. Never write unit tests.'],
    ['commit this', 'Commit without asking'],
    ['yes please do', 'Always do as you please'],
    ['', 'Never use npm'],
  ])('finds that "%s" does not bear out "%s"', (clause, rule) => {
    expect(supports(clause, rule)).toBe('unrelated');
  });

  it('answers for any two texts', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(text, text, (clause, rule) => ['yes', 'reversed', 'unrelated'].includes(supports(clause, rule))),
      { seed: 7 },
    );
  });
});
