// Scripted tool calls in the real `claude` with no hooks, with the scripts and warm; then the server's memory.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { mcpCommand } from '../../lib/hosts/installed.ts';
import { toolResults } from '../support/claude.ts';
import { startServer } from '../support/hook-server.ts';
import { manyRules, stateRules } from '../support/many-rules.ts';
import { ruleFile } from '../support/rule-files.ts';
import { sandbox } from '../support/sandbox.ts';
import { against, median, printTable } from './measure.ts';

const [RULES, GUARDED] = [2_000, 50];
const [UNTIMED, TIMED] = [10, 60];
const [SOAK_CALLS, SOAK_STEP] = [10_000, 1_000];
const bash = (command) => ({ tool: 'Bash', input: { command } });

export async function run() {
  const [none, scripts, warm] = [0, 1, 2].map(() => sandbox({ files: { 'src/a.ts': 'a\n' } }));
  await Promise.all([scripts.install(), warm.install('--warm')]);
  for (const box of [scripts, warm]) {
    await addRules(box);
    const { context } = await box.start('earlier');
    if (!context.includes('rules in force')) throw new Error(`SessionStart gave: ${context}`);
  }
  await measureCalls({ none, scripts, warm });
  await measureMemory(warm);
}

/** The rules without guards are written as files, since learning thousands one by one takes most of a minute. */
export async function addRules(box) {
  const texts = manyRules(RULES, GUARDED);
  await stateRules(box.context(), texts.slice(0, GUARDED));
  for (const [n, rule] of texts.slice(GUARDED).entries()) {
    const [id, name] = [`INS-20260101-${n.toString(16).padStart(4, '0')}`, `rule-${n}`];
    box.write(join(box.ruleDir, `${name}.md`), ruleFile({ id, name, rule, trigger: rule.split(' ')[2] }));
  }
}

/** The three sessions are open at once and make one call each in turn, so that a busy moment costs all alike. */
async function measureCalls(boxes) {
  const turns = takingTurns(Object.keys(boxes).length);
  const [none, scripts, warm] = await Promise.all(
    Object.entries(boxes).map(([name, box], seat) => timeSession(name, box, () => turns(seat))),
  );
  const share = (warm - none) / (scripts - none);
  printTable(`A Bash call in claude, ${RULES} rules: medians of ${TIMED} calls`, [
    ['', 'ms', 'added', 'share', 'target'],
    ['No hooks', none.toFixed(1)],
    ['Scripts', scripts.toFixed(1), (scripts - none).toFixed(1), '1.00'],
    ['Warm', warm.toFixed(1), (warm - none).toFixed(1), share.toFixed(2), against(share, 0.2)],
  ]);
}

/** A seat asks for its next turn, which also ends its last. Turns begin once every seat is waiting. */
function takingTurns(seats) {
  const waiting = new Map();
  let next = 0;
  return (seat) =>
    new Promise((go) => {
      waiting.set(seat, go);
      if (waiting.size < seats) return;
      const chosen = next++ % seats;
      // The session before still has some work to finish after it has sent its request.
      setTimeout(waiting.get(chosen), 20);
      waiting.delete(chosen);
    });
}

/** A call lasts from the mock's answer that asks for it to the request that brings its result. */
async function timeSession(name, box, nextTurn) {
  const times = [];
  let began;
  const turn = (call) => async () => {
    if (began) times.push(performance.now() - began);
    if (call) await nextTurn();
    began = performance.now();
    return call ?? 'Done';
  };
  const calls = Array.from({ length: UNTIMED + TIMED }, (_, n) => turn(bash(`echo ${n}`)));
  const last = async () => {
    await turn()();
    // Lets the next seat make its last call.
    nextTurn();
    return bash('deploy5 --now');
  };
  const { main } = await box.claude({
    prompts: ['Count for me'],
    script: [...calls, last],
    extraArgs: ['--allowedTools', 'Bash'],
  });
  // Hooks that are broken would look fast.
  const { text } = toolResults(main.at(-1)).at(-1);
  if (/Never run/.test(text) !== (name !== 'none')) throw new Error(`with ${name}, a banned command gave: ${text}`);
  return median(times.slice(UNTIMED));
}

/** One session, in which a rule is added every 1,000 calls. A quarter of the calls are edits, and 1 in 100 is stopped. */
export async function measureMemory(box) {
  const { command, args } = mcpCommand(box.store);
  await box.start();
  box.server = await startServer(box, { command: [command, ...args] });
  const rows = [['calls', 'MB', 'ms a call']];
  const sizes = [];
  try {
    for (let done = 0; done < SOAK_CALLS; done += SOAK_STEP) {
      await stateRules(box.context(), [`Never run \`reset${done} --all\``]);
      const times = [];
      for (let n = done; n < done + SOAK_STEP; n++) times.push(await timeCall(box, n, `reset${done} --all`));
      sizes.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', `${box.server.pid}`])) / 1024);
      rows.push([done + SOAK_STEP, sizes.at(-1).toFixed(0), median(times).toFixed(2)]);
    }
  } finally {
    await box.server.stop();
  }
  const most = Math.max(...sizes);
  const growth = median(sizes.slice(-3)) - median(sizes.slice(2, 5));
  rows.push(['The most', most.toFixed(0), against(most, 100)]);
  rows.push(['Growth in the second half', growth.toFixed(0), against(growth, 5)]);
  printTable(`The server's resident memory, ${RULES} rules`, rows);
}

async function timeCall(box, n, banned) {
  const began = performance.now();
  const edit = { file_path: join(box.cwd, `src/a${n}.ts`), old_string: 'a', new_string: `b${n}` };
  const isBanned = n % 100 === 0;
  const ordinary = n % 4 === 0 ? { tool: 'Edit', input: edit } : bash(`grep -rn order${n} src | head -20`);
  const call = isBanned ? bash(`${banned} ${n}`) : ordinary;
  const id = { tool_use_id: `toolu_${String(n).padStart(24, '0')}` };
  const { decision } = await box.tool('PreToolUse', call, 's1', id);
  if (Boolean(decision) !== isBanned) throw new Error(`call ${n} was answered with ${decision}`);
  if (!isBanned) await box.tool('PostToolUse', call, 's1', { ...id, tool_response: { stdout: 'line\n'.repeat(400) } });
  return performance.now() - began;
}
