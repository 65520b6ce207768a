import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compileStandards } from '../../lib/conventions/standards/compile.ts';
import { standardsInForce } from '../../lib/conventions/standards/in-force.ts';
import { matchesGlobs } from '../../lib/guards/globs.ts';
import { globSource } from '../../lib/language/glob.ts';

const inGuard = (glob, path) => matchesGlobs([glob], `/repo/${path}`, { root: '/repo' });
const inStandard = (glob, path) => {
  const at = { file: '.editorconfig', line: 1, quote: 'indent_size = 2' };
  const standard = { key: 'indent_size', value: '2', tool: 'EditorConfig', folder: '', files: [glob], at };
  return standardsInForce(compileStandards([standard]), path).size === 1;
};

it.each([
  ['app/(auth)/**', 'app/(auth)/page.tsx', 'app/auth/page.tsx'],
  ['app/[slug]/**', 'app/[slug]/page.tsx', 'app/u/page.tsx'],
  ['app/[[...all]]/*.tsx', 'app/[[...all]]/page.tsx', 'app/a/page.tsx'],
  ['pages/[user-id].tsx', 'pages/[user-id].tsx', 'pages/u.tsx'],
  ['*.[!j]s', 'a.ts', 'a.js'],
  ['*.[^j]s', 'a.ts', 'a.js'],
  ['**/*.[jt]s', 'src/.hidden/a.ts', 'src/a.cs'],
  ['v[0-9]/*', 'v2/a', 'vx/a'],
  ['*.{js,{c,m}ts}', 'a.mts', 'a.ts'],
  ['part{1..12}.txt', 'part11.txt', 'part13.txt'],
  ['*.?(c|m)js', 'a.js', 'a.xjs'],
  ['*.(js|ts)', 'a.ts', 'a.cs'],
  ['src/!(*.test).js', 'src/a.js', 'src/a.test.js'],
  ['+(a|aa).js', 'aa.js', `${'a'.repeat(200)}.ts`],
  ['+([0-9]).sql', '001.sql', '1a.sql'],
  ['c++/{a}(b', 'c++/{a}(b', 'c/ab'],
])('%s covers %s and not %s, in a guard and in a declared standard', (glob, covered, other) => {
  for (const matches of [inGuard, inStandard])
    expect([matches(glob, covered), matches(glob, other)]).toEqual([true, false]);
});

it('turns any text into a valid regular expression', () => {
  const glob = fc.string({ unit: fc.constantFrom(...'*?[]{}()|,!^-\\/.+@az19'), maxLength: 14 });
  fc.assert(
    fc.property(glob, (text) => new RegExp(globSource(text)) instanceof RegExp),
    { seed: 12, numRuns: 5000 },
  );
});
