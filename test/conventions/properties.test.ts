import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderDocument } from '../../lib/conventions/document.ts';
import { compileStandards } from '../../lib/conventions/standards/compile.ts';
import { standardsInForce } from '../../lib/conventions/standards/in-force.ts';
import { mask } from '../../lib/language/mask.ts';
import { HOUSES } from './houses.ts';
import { folderWith, surveyFolder, writeFiles } from './repo.ts';

const SEED = 6;
const debris = fc.string({ unit: fc.constantFrom(...'\n\n \t"\'`/*#-{}[]()<>!=,:.\\a😀', '/*', '"""', '<!--', '**') });
const CONFIGS = {
  '.editorconfig': 'root = true\n[{*.js,a/**}]\nindent_style = tab\nindent_size = 2\n',
  '.prettierrc': 'semi: true\noverrides:\n  - files: ["*.js"]\n    options:\n      tabWidth: 4\n',
  '.prettierignore': 'old/\n*.snap\n',
  'biome.json': '{"files":{"includes":["**","!a"]},\n"formatter":{"indentWidth":2}}\n',
  'eslint.config.js': "const a = [{ files: ['*.js'], rules: { semi: [2, 'never'] } }];\nexport default [...a];\n",
  'ruff.toml': 'line-length = 80\nexclude = ["a"]\n',
  '.claude/pilot/stack-profile.json': '{"folders":["src"]}',
};

test('masking keeps every offset and every line', () => {
  const lexicons = fc.constantFrom('sql', 'bicep', 'html', 'xml', 'yaml', 'script', 'python');
  const shapeOf = (text) => text.replace(/[^\n]/g, '.');
  fc.assert(
    fc.property(debris, lexicons, (text, lexicon) => shapeOf(mask(text, lexicon)) === shapeOf(text)),
    { seed: SEED, numRuns: 2000 },
  );
});

test('damaged code and config never fail a survey, and every citation is a line that exists', async () => {
  const root = folderWith({});
  const whole = Object.entries(Object.assign({}, ...Object.values(HOUSES).map(({ files }) => files), CONFIGS));
  const survives = async (inserted, where, cut) => {
    const damage = (text, at = where % (text.length + 1)) => text.slice(0, at) + inserted + text.slice(at + cut);
    const files = Object.fromEntries(whole.map(([path, text]) => [path, damage(text)]));
    writeFiles(root, files);
    const { conventions, standards } = await surveyFolder(root, 60);
    standardsInForce(compileStandards(standards), 'a/b.js');
    for (const { file, line } of conventions.flatMap((found) => [...found.evidence, ...found.counterExamples])) {
      expect(files[file].split('\n')[line - 1], `${file}:${line}`).toBeDefined();
    }
  };
  await fc.assert(fc.asyncProperty(debris, fc.nat(400), fc.nat(8), survives), { seed: SEED, numRuns: 25 });
});

test('no text of a repository becomes a heading, a tag or an import in conventions.md', () => {
  const text = fc.string({
    unit: fc.constantFrom('\n', ' ', '`', '``', '# ', '<b>', '@file', 'a', '\\', '.'),
    minLength: 1,
  });
  const staysText = (words) => {
    const context = { file: words, line: 1, quote: words };
    const convention = {
      title: words,
      rule: words,
      section: 'Naming',
      status: 'enforced',
      evidence: [context],
      counterExamples: [{ ...context, value: words }],
    };
    const document = renderDocument(words, [convention], new Date());
    expect(document.match(/^#/gm)).toHaveLength(8);
    expect(document.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).not.toMatch(/[<@]/);
  };
  fc.assert(fc.property(text, staysText), { seed: SEED, numRuns: 300 });
});
