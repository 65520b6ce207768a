import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkCommand } from '../../lib/conventions/standards/check-command.ts';
import { checkEdit } from '../../lib/conventions/standards/check-edit.ts';
import { compileStandards } from '../../lib/conventions/standards/compile.ts';
import { standardsInForce } from '../../lib/conventions/standards/in-force.ts';
import { mayInstall } from '../../lib/language/package-managers.ts';
import { folderWith, numbered, surveyFolder, surveyOf, valuesOf } from './repo.ts';

const compiledOf = async (files, limit) =>
  JSON.parse(JSON.stringify(compileStandards((await surveyOf(files, limit)).standards)));

/** Each standard that holds for the path, as `value file:line`. */
async function holding(files, path, limit) {
  const inForce = standardsInForce(await compiledOf(files, limit), path);
  return Object.fromEntries([...inForce].map(([key, { value, file, line }]) => [key, `${value} ${file}:${line}`]));
}

describe('reading config', () => {
  const editorconfig = {
    '.editorconfig':
      '; ours\nroot = true\n\n[*]\nIndent_Style = Space\nindent_size = 4\n\n[{**.js,lib/**.ts}]\nindent_size = 2\n\n[legacy/**]\nindent_style = unset\n',
    'old/.editorconfig': 'root = true\n[*.c]\nindent_style = tab\n',
  };

  test.each([
    ['a/b.py', { indent_style: 'space .editorconfig:5', indent_size: '4 .editorconfig:6' }],
    ['lib/deep/b.ts', { indent_style: 'space .editorconfig:5', indent_size: '2 .editorconfig:9' }],
    ['legacy/b.js', { indent_size: '2 .editorconfig:9' }],
    ['old/b.c', { indent_style: 'tab old/.editorconfig:3' }],
    ['old/b.js', {}],
  ])('.editorconfig gives %s its own standards', async (path, expected) => {
    expect(await holding(editorconfig, path)).toEqual(expected);
  });

  test.each(['true # always', '"true"', 'TRUE ; yes'])('.editorconfig takes %s for true', async (value) => {
    const files = { '.editorconfig': `[*]\ninsert_final_newline = ${value}\n` };
    expect(await holding(files, 'a.js')).toEqual({ final_newline: 'always .editorconfig:2' });
  });

  test('an indent style that the tool does not know asks for nothing', async () => {
    expect(await holding({ 'biome.json': '{ "formatter": { "indentStyle": "wide" } }' }, 'a.js')).toEqual({});
  });

  test.each([
    ['.prettierrc', '{\n  // ours\n  "singleQuote": true,\n}'],
    ['.prettierrc', '# singleQuote: false\n\nsingleQuote: true\n'],
    ['.prettierrc.json5', '{\n\n  singleQuote: true }'],
    ['.prettierrc.toml', '\n\nsingleQuote = true\n'],
    ['prettier.config.cjs', 'module.exports = {\n  ...require("base"),\n  singleQuote: true };'],
    ['prettier.config.ts', 'const config = {\n\n  singleQuote: true } satisfies Config;\nexport default config;'],
    ['package.json', '{ "name": "a",\n "prettier": {\n "singleQuote": true } }'],
    ['biome.jsonc', '{ "javascript": {\n "formatter": {\n "quoteStyle": "single" } } }'],
    ['.eslintrc.json', '{\n "rules": {\n "quotes": ["error", "single"] } }'],
    ['.eslintrc.yml', 'root: true\nrules:\n  quotes: [2, single]\n'],
    [
      'eslint.config.mjs',
      "export default defineConfig(base, [...more, {\n rules: {\n '@stylistic/quotes': ['warn', 'single'] } }]);",
    ],
  ])('%s declares single quotes on its third line', async (name, text) => {
    expect(await holding({ [name]: text }, 'src/a.ts')).toEqual({ quotes: `single ${name}:3` });
  });

  test.each([
    [
      '.prettierrc.yaml',
      'semi: false\noverrides:\n  - files: "*.css"\n    options:\n      semi: false\n  - files: "*.cjs"\n    options:\n      semi: true\n',
      8,
    ],
    [
      'biome.json',
      '{ "overrides": [{ "includes": ["**/*.cjs"], "javascript": { "formatter": { "semicolons": "always" } } }] }',
      1,
    ],
    [
      'eslint.config.js',
      "module.exports = [{ rules: { semi: [2, 'never'] } },\n{ files: ['**/*.cjs'], rules: { semi: 2 } }];",
      2,
    ],
  ])('an override in %s holds for its files only', async (name, text, line) => {
    expect((await holding({ [name]: text }, 'src/a.cjs')).semicolons).toBe(`always ${name}:${line}`);
    expect((await holding({ [name]: text }, 'src/a.js')).semicolons ?? 'none').toMatch(/^none/);
  });

  test.each([
    [{ '.prettierrc': 'semi: true', '.prettierignore': '# old\nlegacy/\n' }],
    [{ '.prettierrc': 'semi: true', 'legacy/.prettierrc': '{}' }],
    [{ 'biome.json': '{ "files": { "includes": ["**", "!legacy"] }, "formatter": { "indentStyle": "tab" } }' }],
    [{ 'biome.json': '{ "formatter": { "enabled": false, "indentStyle": "tab" } }' }],
    [{ 'eslint.config.js': "export default [{ ignores: ['legacy/'] }, { rules: { semi: 2 } }]" }],
    [{ 'eslint.config.js': "export default [{ rules: { semi: 2 } }, { rules: { semi: 'off' } }]" }],
  ])('%j asks nothing of a file that it leaves out', async (files) => {
    expect(await holding(files, 'legacy/a.js')).toEqual({});
  });

  test('Ruff, and tsconfig with comments', async () => {
    const files = {
      'pyproject.toml':
        '[tool.black]\nskip = 1\n[tool.ruff]\nline-length = 100\n[tool.ruff.lint]\nselect = ["E", "F"]\n[tool.ruff.format]\nquote-style = "single"\n',
      'tsconfig.json': '{ "compilerOptions": {\n // "strict": false,\n "strict": true, } }',
    };
    expect(await holding(files, 'a.py')).toEqual({
      max_line_length: '100 pyproject.toml:4',
      ruff_rules: 'E, F pyproject.toml:6',
      quotes: 'single pyproject.toml:8',
    });
    expect(await holding(files, 'a.ts')).toEqual({ typescript_strict: 'true tsconfig.json:3' });
  });

  test('a config script is never run, and constants that refer to each other end', async () => {
    const root = folderWith({
      'eslint.config.js':
        "require('fs').writeFileSync(__dirname + '/ran', '');\nconst a = [...b, ...b], b = [...a, ...a];\nmodule.exports = a;",
    });
    expect((await surveyFolder(root)).problems).toEqual([]);
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });

  test('a broken config is named with its cause, and the others still count', async () => {
    const { problems, standards } = await surveyOf({
      'biome.json': '{\n"a" 1}',
      'ruff.toml': 'a = ',
      '.prettierrc': 'semi: true',
    });
    expect(problems.map(({ file, message }) => `${file} ${message}`)).toEqual([
      'biome.json is not valid JSON: ColonExpected on line 2',
      expect.stringMatching(/^ruff.toml is not valid TOML/),
    ]);
    expect(standards.map(({ key }) => key)).toContain('semicolons');
  });

  test('a folder whose own config was beyond the budget is held to nothing', async () => {
    const files = { '.editorconfig': '[*]\nindent_style = space\n', 'app/.prettierrc': 'useTabs: true' };
    expect(await holding(files, 'app/a.js', 3)).toEqual({});
    expect(await holding(files, 'a.js', 3)).toEqual({ indent_style: 'space .editorconfig:2' });
  });

  test('a habit that the config speaks against is not enforced', async () => {
    const code = numbered(4, (at) => [`src/a${at}.js`, 'if (a) {\n    run("x");\n}\n']);
    const found = await surveyOf({ ...code, '.prettierrc': 'singleQuote: true\nuseTabs: false\ntabWidth: 4\n' });
    const byKey = (key) => found.conventions.find((convention) => convention.key === key);
    expect(byKey('quotes')).toMatchObject({
      value: 'double',
      status: 'tentative',
      counterExamples: [{ file: '.prettierrc', line: 1 }],
    });
    expect(byKey('indent')).toMatchObject({ value: '4 spaces', status: 'enforced', declared: { line: 3 } });
  });

  test.each([
    [{ 'yarn.lock': 'x' }, ['yarn']],
    [{ 'uv.lock': 'x', 'requirements.txt': 'x' }, ['uv']],
    [{ 'requirements-dev.txt': 'x', 'pyproject.toml': '# [tool.poetry]\n' }, ['pip + requirements.txt']],
    [{ 'package.json': '{ "scripts": { "all": "npm test" } }', 'examples/yarn.lock': 'x' }, ['npm']],
    [{ 'package.json': '{}' }, []],
  ])('%j shows the package manager %j', async (files, expected) => {
    expect(valuesOf(await surveyOf(files), 'package_manager')).toEqual(expected);
  });
});

describe('checking an edit', () => {
  const config = {
    '.editorconfig':
      '[*]\nindent_style = space\nindent_size = 2\nend_of_line = lf\ntrim_trailing_whitespace = true\ninsert_final_newline = true\nmax_line_length = 60\n[*.c]\nindent_style = tab\n',
    '.eslintrc.json': JSON.stringify({
      rules: { quotes: [2, 'single'], semi: 2, 'no-var': 2, 'no-console': 2, '@typescript-eslint/no-explicit-any': 2 },
    }),
    'ruff.toml': '[format]\nquote-style = "double"\n',
  };
  const breachesOf = async (path, after, before = '') =>
    checkEdit({ path, before, after, isWhole: true }, standardsInForce(await compiledOf(config), path)).map(
      ({ found }) => found,
    );

  test.each([
    ['a.ts', 'if (a) {\n\trun();\n}\n', 'tabs as indentation'],
    ['a.c', 'if (a) {\n    run();\n}\n', 'spaces as indentation'],
    ['a.py', 'if a:\n    run()\n', '4 spaces as indentation'],
    ['a.ts', 'run();\r\n', 'CRLF line endings'],
    ['a.yml', 'a: 1 \n', 'trailing white space'],
    ['a.ts', 'run();', 'no newline at its end'],
    ['a.ts', `run(${'word, '.repeat(12)});\n`, 'a line over 60 characters'],
    ['a.ts', 'import a from "a";\n', 'double quotes'],
    ['a.py', "run('a')\n", 'single quotes'],
    ['a.ts', "import { a } from 'a'\n", 'statements without a semicolon'],
    ['a.js', 'var a = 1;\n', '`var`'],
    ['a.js', 'console.log(1);\n', 'a `console` call'],
    ['a.ts', 'let a: any;\n', 'an explicit `any`'],
  ])('%s with %j has %s', async (path, text, found) => {
    expect(await breachesOf(path, text)).toEqual([found]);
  });

  test.each([
    ['Makefile', 'all:\n\tcc a.c\n'],
    ['main.go', 'func a() {\n\trun()\n}\n'],
    ['README.md', 'A break  \n\tcode\n'],
    ['a.ts', 'const table = `\n\tone\n`;\n'],
    ['a.c', '/*\n   A comment.\n */\nint a;\n'],
    ['a.ts', 'run("it\'s");\n'],
    ['a.tsx', 'const a = <p className="big">He said, "hi"</p>;\n'],
    ['a.ts', '// console.log("x"), var a = 1\n'],
    ['a.ts', `run('${'word '.repeat(30)}');\n`],
    ['a.ts', '// eslint-disable-next-line no-console\nconsole.log(1);\n'],
    ['a.py', '"""It\'s, \'quoted\'."""\nrun("a")\n'],
  ])('%s with %j breaks nothing', async (path, text) => {
    expect(await breachesOf(path, text)).toEqual([]);
  });

  test('a file that already had tabs may get more', async () => {
    expect(await breachesOf('a.ts', '{\n\tone();\n\ttwo();\n}\n', '{\n\tone();\n}\n')).toEqual([]);
  });
});

describe('checking a command', () => {
  const files = {
    'pnpm-lock.yaml': 'x',
    'uv.lock': 'x',
    'old/package-lock.json': 'x',
    'both/yarn.lock': 'x',
    'both/bun.lock': 'x',
  };
  const breachesOf = async (command) =>
    checkCommand(command, { cwd: '/shop', root: '/shop' }, await compiledOf(files)).map(
      ({ found, standard }) => `${found} ${standard.value}`,
    );

  test.each([
    ['npm install', '`npm install` pnpm'],
    ['cd src && sudo npm i -D left-pad | tail', '`npm i` pnpm'],
    ['yarn', '`yarn` pnpm'],
    ['cd old && pnpm add left-pad', '`pnpm add` npm'],
    ['python3 -m pip install requests', '`pip install` uv'],
    ['pip3 install requests', '`pip install` uv'],
  ])('%s goes against the lock file', async (command, breach) => {
    expect(mayInstall(command)).toBe(true);
    expect(await breachesOf(command)).toEqual([breach]);
  });

  test.each([
    'pnpm install',
    'npm run install',
    'npm view left-pad',
    'npm install -g typescript',
    'npm install --prefix old',
    'yarn --version',
    'git commit -m "drop npm install"',
    'cd old && npm ci',
    'cd both && npm ci',
    'cd /tmp/try && npm install',
    'uv pip install requests',
    'pip install uv',
  ])('%s does not', async (command) => {
    expect(await breachesOf(command)).toEqual([]);
  });
});
