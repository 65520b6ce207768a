// What the benchmarks that read past sessions share.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { REPO } from '../support/scratch.ts';
import { timed } from './measure.ts';

/** One of each kind of guard, so that the replay has every call to judge. */
export const RULES = [
  'Never commit unless I ask.',
  'Always run the tests before creating a PR.',
  'Never edit files in `dist/`.',
  'Never use `console.log` in src.',
];
const SOURCE = 'export const total = (items) => items.reduce((sum, { price }) => sum + price, 0); // "quoted"\n';

/** Twelve calls in about 170 KB, as in real transcripts, where files that were read or edited take most of the room. */
export function addTurn(built, path) {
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

/** Runs a command in a process of its own, and gives its JSON, its time and its peak memory. */
export function measuredCommand(box, name) {
  const probe = box.write(
    'peak.mjs',
    "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));",
  );
  const args = ['--import', pathToFileURL(probe).href, join(REPO, 'lib/cli/bin.js'), name, '--json'];
  const { ms, stdout, stderr } = timed(process.execPath, args, { cwd: box.cwd, env: box.env });
  const megabytes = Math.round(Number([...stderr.matchAll(/peak (\d+)/g)].at(-1)[1]) / 1024);
  return { json: JSON.parse(stdout), seconds: Math.round(ms / 100) / 10, megabytes };
}
