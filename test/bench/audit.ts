// An audit of 40 sessions and of 400: its time should grow no faster than the history, and its memory hardly at all.
import { join } from 'node:path';
import { processSandbox } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';
import { addTurn, measuredCommand, RULES } from './history.ts';
import { against, printTable } from './measure.ts';

const TARGET = { ratio: 15, megabytes: 200 };
const TURNS = 2;

export function run() {
  const [few, many] = [40, 400].map(measured);
  const ratio = Math.round((many.seconds / few.seconds) * 10) / 10;
  printTable('Audit of four checkable lines', [
    ['sessions', 'MB read', 'seconds', 'ratio', 'target', 'peak MB', 'target'],
    [40, few.read, few.seconds, '', '', few.megabytes],
    [
      400,
      many.read,
      many.seconds,
      ratio,
      against(ratio, TARGET.ratio),
      many.megabytes,
      against(many.megabytes, TARGET.megabytes),
    ],
  ]);
}

function measured(count) {
  const box = processSandbox();
  box.write('CLAUDE.md', RULES.map((rule) => `- ${rule}\n`).join(''));
  for (let serial = 0; serial < count; serial++) {
    const built = transcript({ cwd: box.cwd });
    for (let turn = 0; turn < TURNS; turn++) addTurn(built, join(box.cwd, `src/part${turn}.ts`));
    built.save(box.configDir);
  }
  const { json, ...cost } = measuredCommand(box, 'audit');
  const checked = json.lines.filter((line) => line.checked);
  // Every turn ends in a commit that nobody asked for.
  if (checked.length !== RULES.length || checked[0].broken !== count * TURNS) {
    throw new Error(`audit of ${count} sessions found ${JSON.stringify(json.lines)}`);
  }
  return { ...cost, read: Math.round(json.bytes / 2 ** 20) };
}
