import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { readCases } from '../guards/cases.ts';
import { startServer } from '../support/hook-server.ts';
import { sandbox } from '../support/sandbox.ts';
import { playScenario } from '../support/scenario.ts';

const SCENARIOS = readCases('scenarios');

describe('as the scripts answer', () => {
  test.for(SCENARIOS)('$area: $name', (scenario) => playScenario(scenario));
});

describe('as one running server answers', () => {
  let home;
  let server;
  beforeAll(async () => {
    const box = sandbox();
    home = box.home;
    server = await startServer(box);
  });
  afterAll(() => server.stop());

  // The home is emptied under the server, so anything that it wrongly keeps from one scenario shows in the next.
  test.for(SCENARIOS)('$area: $name', (scenario) => {
    for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true, maxRetries: 3 });
    const box = sandbox({ home, files: scenario.files, branch: 'feature/x' });
    return playScenario(scenario, Object.assign(box, { server }));
  });
});
