// What comparing rules and matching triggers cost. Each round is a new process, as a hook is, so no code is warm.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { meaningOf } from '../../lib/rules/meaning.ts';
import { triggersOf } from '../../lib/rules/triggers.ts';
import { REPO, scratchDir } from '../support/scratch.ts';
import { median, printTable, timed } from './measure.ts';

const RULES = 2_000;
const ROUNDS = 9;

const TEMPLATES = [
  (n) => `Never edit the files in packages/service${n}/ by hand`,
  (n) => `Always use helper${n} instead of fetch in route handlers`,
  (n) => `Run check-${n} before you commit`,
  (n) => `Keep table${n} queries out of the controllers`,
];

const CASES = {
  'compare one new rule with all': `const one = meaningOf('Never call fetch in route handlers');
    rules.map(({ meaning }) => compare(one, meaning))`,
  'match a prompt against all triggers': `const touches = touchedBy({ text: 'fix the flaky upload test in src/upload.ts' });
    rules.filter(({ signals }) => touches(signals))`,
  'match a file against all triggers': `const touches = touchedBy({ path: 'src/upload.ts' });
    rules.filter(({ signals }) => touches(signals))`,
  'find every twin among all': `const twinsOf = twinsAmong(rules); rules.map(({ meaning }) => twinsOf(meaning))`,
  'read all anew': 'rules.map(({ text }) => meaningOf(text))',
};

export function run() {
  const dir = scratchDir();
  const rules = Array.from({ length: RULES }, (_, n) => TEMPLATES[n % TEMPLATES.length](n)).map((text) => ({
    text,
    meaning: meaningOf(text),
    signals: { trigger_patterns: triggersOf(text), anti_patterns: [] },
  }));
  writeFileSync(join(dir, 'rules.json'), JSON.stringify(rules));
  const rows = Object.entries(CASES).map(([name, code]) => {
    const outfile = join(dir, 'case.cjs');
    buildSync({ stdin: { contents: programFor(code), resolveDir: REPO }, bundle: true, platform: 'node', outfile });
    const times = Array.from({ length: ROUNDS }, () => Number(timed(process.execPath, [outfile], { cwd: dir }).stdout));
    return [name, median(times).toFixed(1)];
  });
  printTable(`Meaning, with ${RULES} rules`, [['', 'median ms'], ...rows]);
}

function programFor(code) {
  return `import { touchedBy } from './lib/brief/touches.ts';
    import { meaningOf } from './lib/instinct/meaning.ts';
    import { twinsAmong } from './lib/instinct/related.ts';
    import { compare } from './lib/instinct/similarity.ts';
    const rules = JSON.parse(require('node:fs').readFileSync('rules.json', 'utf8'));
    const began = performance.now();
    ${code};
    console.log(String(performance.now() - began));`;
}
