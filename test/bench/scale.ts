// The hooks with few and many rules and after a year of heavy use, their costliest moments, and `status`.
import { appendFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { manyRules, stateRules } from '../support/many-rules.ts';
import { REPO } from '../support/scratch.ts';
import { fire, installedWith, measureHooks, peakMegabytes } from './hooks.ts';
import { against, interleaved, printTable, timed } from './measure.ts';

export async function run() {
  for (const rules of [20, 200, 2000]) {
    const box = await installedWith(rules);
    if (rules === 200) addYearOfEvents(box);
    await measureHooks(box, rules, rules === 200 ? ', a log of 1,000,000 events' : '');
    measureRareWork(box, rules);
    measureStatus(box, rules);
  }
  await measureSplitScopes();
}

/** Ten times the rules may cost at most ten times as much, though each is weighed against those of other scopes. */
async function measureSplitScopes() {
  const times = [];
  for (const rules of [200, 2000]) {
    const box = await installedWith(0);
    // Many real rules share a place, which must not make each a rival of all the others.
    const texts = manyRules(rules, 50).map((text, at) => (at < 50 ? text : `${text} in staging`));
    const third = (part) => texts.filter((_, at) => at % 3 === part);
    await stateRules(box.context(), third(0));
    await stateRules(box.context(), third(1), { global: true });
    box.write(
      'MEMORY.md',
      third(2)
        .map((text) => `- ${text}\n`)
        .join(''),
    );
    let serial = 0;
    const stating = () => ({
      event: 'UserPromptSubmit',
      fields: { prompt: `Never edit files in archive${++serial}/` },
      prints: /learned/,
    });
    times.push(...interleaved([() => fire(box, stating(), 'split').ms], 5));
  }
  const [few, many] = times;
  printTable('Stating a rule, with the rules split evenly across project, team and global scope', [
    ['', 'ms', 'ratio', 'target'],
    ['200 rules', few.toFixed(0)],
    ['2000 rules', many.toFixed(0), (many / few).toFixed(2), against(many / few, 10)],
  ]);
}

function addYearOfEvents(box) {
  box.write(join(box.store, 'config.json'), '{ "event_retention_months": 12 }');
  mkdirSync(join(box.store, 'events'), { recursive: true });
  for (let back = 0; back < 12; back++) {
    const ts = new Date(Date.UTC(new Date().getUTCFullYear(), new Date().getUTCMonth() - back)).toISOString();
    const event = {
      ts,
      type: 'tool',
      session: 'past',
      project: 'app',
      tool: 'Bash',
      command: 'git status --short',
      cwd: box.cwd,
      ok: true,
    };
    appendFileSync(join(box.store, 'events', `${ts.slice(0, 7)}.ndjson`), `${JSON.stringify(event)}\n`.repeat(83_334));
  }
  const events = readdirSync(join(box.store, 'events')).length;
  if (events !== 12) throw new Error(`expected 12 months of events, found ${events}`);
}

function measureRareWork(box, rules) {
  let serial = 0;
  const start = { event: 'SessionStart', fields: { source: 'startup' }, prints: /rules in force/ };
  const learning = () => ({
    event: 'UserPromptSubmit',
    fields: { prompt: `Never edit files in archive${++serial}/` },
    prints: /learned/,
  });
  const moments = {
    'A prompt that states a rule': learning,
    'The first hook after that': () =>
      fire(box, learning(), 'rare') && { event: 'PostToolUse', fields: { tool_name: 'Bash' } },
    'SessionStart with the upkeep': () => fire(box, learning(), 'rare') && start,
    'SessionStart with no cache at all': () => rmSync(join(box.store, 'state/cache'), { recursive: true }) ?? start,
  };
  const rows = Object.entries(moments).map(([name, prepare]) => {
    const [ms] = interleaved([() => fire(box, prepare(), 'rare').ms], 5);
    const megabytes = peakMegabytes(box, prepare(), 'rare');
    return [name, ms.toFixed(0), megabytes, against(megabytes, 80)];
  });
  printTable(`${rules} rules, the rare moments`, [['', 'ms', 'MB', 'target'], ...rows]);
}

function measureStatus(box, rules) {
  const empty = box.write(join(box.home, 'empty.ts'), '');
  const options = { env: box.env, cwd: box.cwd };
  const [tsx, status] = interleaved(
    [
      () => timed(join(REPO, 'node_modules/.bin/tsx'), [empty], options).ms,
      () => timed(join(box.store, 'bin/instincts'), ['status'], options).ms,
    ],
    11,
  );
  const ratio = status / tsx;
  printTable(
    `${rules} rules, the runner`,
    [
      ['an empty tsx script', `${tsx.toFixed(0)} ms`],
      ['instincts status', `${status.toFixed(0)} ms`, ratio.toFixed(2), against(ratio, 2)],
    ].map((row) => [row[0], row[1], row[2], row[3]]),
  );
}
