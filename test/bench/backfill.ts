// Backfill over a gigabyte of generated transcripts, in two shapes: many sessions, and one endless session.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { processSandbox } from '../support/sandbox.ts';
import { REPO, removeScratchDirs } from '../support/scratch.ts';
import { transcript } from '../support/transcript.ts';
import { against, printTable, timed } from './measure.ts';

const TOTAL_BYTES = 2 ** 30;
const TARGET = { seconds: 30, megabytes: 300 };
const SHAPES = { '800 sessions': 800, 'one session': 1 };

/** One of each kind of guard, so that the replay has every call to judge. */
const RULES = [
  'Never commit unless I ask.',
  'Always run the tests before creating a PR.',
  'Never edit files in `dist/`.',
  'Never use `console.log` in src.',
];
const SOURCE = 'export const total = (items) => items.reduce((sum, { price }) => sum + price, 0); // "quoted"\n';

export function run() {
  const rows = Object.entries(SHAPES).map(([shape, sessions]) => {
    const box = processSandbox();
    writeSessions(box, sessions);
    const probe = box.write(
      'peak.mjs',
      "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));",
    );
    const args = ['--import', pathToFileURL(probe).href, join(REPO, 'lib/cli/bin.js'), 'backfill', '--json'];
    const { ms, stdout, stderr } = timed(process.execPath, args, { cwd: box.cwd, env: box.env });
    const { found, bytes } = JSON.parse(stdout);
    if (bytes < TOTAL_BYTES || found.filter(({ replay }) => replay).length !== RULES.length) {
      throw new Error(`backfill read ${bytes} bytes and found ${found.length} rules`);
    }
    removeScratchDirs();
    const seconds = Math.round(ms / 100) / 10;
    const megabytes = Math.round(Number([...stderr.matchAll(/peak (\d+)/g)].at(-1)[1]) / 1024);
    return [shape, seconds, against(seconds, TARGET.seconds), megabytes, against(megabytes, TARGET.megabytes)];
  });
  printTable('Backfill of 1 GB, with the replay of four guards', [
    ['', 'seconds', 'target', 'peak MB', 'target'],
    ...rows,
  ]);
}

function writeSessions({ cwd, configDir }, sessions) {
  for (let serial = 0; serial < sessions; serial++) {
    const built = transcript({ cwd }).user(RULES.join(' '));
    const file = built.save(configDir);
    for (let bytes = 0, turn = 0; bytes < TOTAL_BYTES / sessions; turn++) {
      built.records.length = 0;
      const text = addTurn(built, join(cwd, `src/part${turn}.ts`)).text();
      appendFileSync(file, text);
      bytes += text.length;
    }
  }
}

/** Twelve calls in about 170 KB, as in real transcripts, where files that were read or edited take most of the room. */
function addTurn(built, path) {
  const content = SOURCE.repeat(160);
  built.user(`The total in ${path} is wrong when the basket is empty. Can you find out why, and fix it?`);
  for (let round = 0; round < 3; round++) {
    built.call('Read', { file_path: path }, { toolUseResult: { file: { content } } }).agent(SOURCE.repeat(10));
    built.edit(path, SOURCE, SOURCE.repeat(5), { toolUseResult: { originalFile: content } });
    built.run('npm test 2>&1 | tail -20', { toolUseResult: { stdout: SOURCE.repeat(20) } });
    built.add({ type: 'progress', data: { type: 'bash_progress', output: content } });
  }
  return built.run('git status').run('git add -A && git commit -m "Fix the total"').run('gh pr create --fill');
}
