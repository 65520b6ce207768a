import { Script } from 'node:vm';

const WORK = Symbol.for('instincts.timed-work');
const holder = globalThis as { [WORK]?: () => unknown };
let script: Script | undefined;

/** Nothing, if the work overruns. `node:vm` is the only way to interrupt a runaway regex in-process. */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result | undefined {
  script ??= new Script(`globalThis[Symbol.for('${WORK.description}')]()`);
  holder[WORK] = work;
  try {
    return script.runInThisContext({ timeout: milliseconds }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    holder[WORK] = undefined;
  }
}
