// `instincts conventions` on large repositories and hostile files, and the hook with standards to check.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkEdit } from '../../lib/conventions/standards/check-edit.ts';
import { survey } from '../../lib/conventions/survey.ts';
import { HOUSES } from '../conventions/houses.ts';
import { processSandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';
import { fire } from './hooks.ts';
import { against, interleaved, printTable, timed } from './measure.ts';

const SECONDS_FOR = { 5000: 3, 50000: 10 };
const MOST_MB = 500;
const HOUSE_FILES = Object.entries(HOUSES).flatMap(([house, { files }]) =>
  Object.entries(files).map(([path, text]) => [`${house}/${path}`, text]),
);
const PEAK = `data:text/javascript,import {isMainThread} from 'node:worker_threads'; if (isMainThread) process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

export async function run() {
  printTable('instincts conventions, first run, all seven stacks', [
    ['files', 'listing', 's', 'target', 'MB', 'target'],
    ...Object.keys(SECONDS_FOR).flatMap((count) => measureRepository(Number(count))),
  ]);
  await measureHook();
  await measureHostileFiles();
}

function measureRepository(count) {
  const box = processSandbox();
  box.write('.gitignore', Array.from({ length: 200 }, (_, at) => `[Oo]ut${at}/\n*.tmp${at}\n`).join(''));
  for (let at = 0; at < count; at++) {
    const [path, text] = HOUSE_FILES[at % HOUSE_FILES.length];
    // Code files of a usual length, about 150 lines.
    box.write(
      `area${Math.floor(at / HOUSE_FILES.length)}/${path}`,
      text.repeat(/\.(json|toml|mod)$/.test(path) ? 1 : 12),
    );
  }
  box.git('add', '-A');
  return ['git', 'no git'].map((listing) => {
    for (const made of [box.store, join(box.cwd, listing === 'git' ? '.claude' : '.git')])
      rmSync(made, { recursive: true, force: true });
    const args = ['--import', PEAK, join(REPO, 'lib/cli/bin.js'), 'conventions', '--json'];
    timed(process.execPath, [...args, '--help'], { cwd: box.cwd, env: box.env });
    const { ms, stdout, stderr } = timed(process.execPath, args, { cwd: box.cwd, env: box.env });
    if (JSON.parse(stdout).stacks.length !== 7) throw new Error('the survey did not find every stack');
    const [seconds, mb] = [ms / 1000, Math.round(Number(stderr) / 1024)];
    return [count, listing, seconds.toFixed(1), against(seconds, SECONDS_FOR[count]), mb, against(mb, MOST_MB)];
  });
}

async function measureHook() {
  const config = {
    '.editorconfig': '[*]\nindent_style = space\nindent_size = 4\n',
    '.prettierrc': 'singleQuote: false\nsemi: false\n',
  };
  const box = processSandbox({ files: { ...HOUSES.typescript.files, ...config } });
  await box.install();
  await box.cli(['conventions']);
  const originalFile = HOUSES.typescript.files['packages/server/src/orderRoutes.ts'].repeat(20);
  const edit = (added) => ({
    tool_name: 'Edit',
    tool_input: { file_path: join(box.cwd, 'packages/a.ts'), old_string: '    throw', new_string: added },
    tool_response: { originalFile },
  });
  const cases = {
    'a command': { tool_name: 'Bash', tool_input: { command: 'pnpm test' } },
    'an edit that keeps the standards': edit('    return'),
    'an edit that breaks one': edit('\treturn'),
    'an install with the wrong manager': { tool_name: 'Bash', tool_input: { command: 'npm install' } },
  };
  const bare = () => timed('/bin/sh', ['-c', `'${process.execPath}' -e 0`], { env: box.env }).ms;
  const hooks = Object.values(cases).map((fields) => () => fire(box, { event: 'PostToolUse', fields }, 's1').ms);
  const [floor, ...times] = interleaved([bare, ...hooks], 41);
  printTable('PostToolUse with declared standards', [
    ['', 'times node -e 0'],
    ...Object.keys(cases).map((name, at) => [name, (times[at] / floor).toFixed(2)]),
  ]);
}

/** Long runs, deep nesting and openings that never close, each as a file just under the size limit. */
const UNITS = [
  ' \n',
  'a\n',
  '(\n',
  '{\n',
  "'\n",
  '/*\n',
  '[\n',
  'a.\n',
  `${' '.repeat(400)}\n`,
  'create table a (\n',
  'param a\n',
  'it(\n',
  'class A {\n',
  "f('a');\n",
];
const NAMES = [
  'a.cs',
  'ATests.cs',
  'a.component.ts',
  'a.component.html',
  'a.test.ts',
  'a.tsx',
  'a.py',
  'a.go',
  'a.sql',
  'a.bicep',
  '.editorconfig',
  '.prettierrc',
  'eslint.config.js',
];

async function measureHostileFiles() {
  const box = processSandbox();
  const declared = {
    indent_style: 'space',
    indent_size: '2',
    quotes: 'double',
    semicolons: 'none',
    max_line_length: '80',
    trailing_whitespace: 'none',
    var: 'banned',
  };
  const inForce = new Map(Object.entries(declared).map(([key, value]) => [key, { key, value }]));
  const surveyOf = (path) => (text) => box.write(path, text) && survey(box.cwd, [{ path, bytes: text.length }]);
  const readers = [
    ...NAMES.map((path) => [path, surveyOf(path)]),
    ['edit check', (after) => checkEdit({ path: 'a.ts', before: '', after, isWhole: true }, inForce)],
  ];
  const rows = [['', 'slowest ms', 'on', 'growth']];
  for (const [name, read] of readers) {
    const results = [];
    for (const unit of UNITS) {
      const times = [];
      for (const chars of [30_000, 240_000]) {
        const began = performance.now();
        await read(unit.repeat(chars / unit.length));
        times.push(performance.now() - began);
      }
      results.push({ unit, ms: times[1], growth: times[1] / times[0] });
    }
    const { unit, ms, growth } = results.reduce((a, b) => (b.ms > a.ms ? b : a));
    rows.push([name, ms.toFixed(0), JSON.stringify(unit.slice(0, 20)), growth.toFixed(1)]);
  }
  printTable('One hostile file of 240 KB (growth from 30 KB: linear is 8, quadratic 64)', rows);
}
