// Backfill over a gigabyte of generated transcripts, in two shapes: many sessions, and one endless session.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { processSandbox } from '../support/sandbox.ts';
import { removeScratchDirs } from '../support/scratch.ts';
import { transcript } from '../support/transcript.ts';
import { addTurn, measuredCommand, RULES } from './history.ts';
import { against, printTable } from './measure.ts';

const TOTAL_BYTES = 2 ** 30;
const TARGET = { seconds: 30, megabytes: 300 };
const SHAPES = { '800 sessions': 800, 'one session': 1 };

export function run() {
  const rows = Object.entries(SHAPES).map(([shape, sessions]) => {
    const box = processSandbox();
    writeSessions(box, sessions);
    const { json, seconds, megabytes } = measuredCommand(box, 'backfill');
    const { found, bytes } = json;
    if (bytes < TOTAL_BYTES || found.filter(({ replay }) => replay).length !== RULES.length) {
      throw new Error(`backfill read ${bytes} bytes and found ${found.length} rules`);
    }
    removeScratchDirs();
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
