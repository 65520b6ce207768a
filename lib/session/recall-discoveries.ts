import { join } from 'node:path';
import { type Discovery, LEARNING_LOG, namesFile, parseLearningLog } from '../formats/learning-log.ts';
import { readTextWithin } from '../project/text.ts';
import { clip } from '../rules/body.ts';
import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import { orRecordFault } from '../store/faults.ts';
import type { SessionContext } from './views/views.ts';

const MOST_AT_ONCE = 3;
const PART_CHARS = 500;

/**
 * What the learning log says about a file that the agent has just read or changed, newest first. Each entry is told
 * once a session, and once to each subagent, which has a context of its own.
 */
export function recallDiscoveries({ root, home, log }: SessionContext, path: string, agent = ''): string | undefined {
  const fresh: Discovery[] = [];
  orRecordFault(home, 'learning log', () => {
    const entries = parseLearningLog(readLearningLog(root)).filter((entry) => namesFile(entry, path));
    for (const entry of entries.reverse()) {
      const key = `discovery:${agent}:${hash(entry.title + entry.description)}`;
      if (fresh.length < MOST_AT_ONCE && log.once(key)) fresh.push(entry);
    }
  });
  if (fresh.length === 0) return undefined;
  return [`Found earlier about ${path}, from ${LEARNING_LOG}:`, ...fresh.map(describe)].join('\n');
}

/** Empty when the project has no log. */
export function readLearningLog(root: string): string {
  return readTextWithin(join(root, LEARNING_LOG), { root, limit: LIMITS.learningLogBytes }) ?? '';
}

function describe({ date, category, title, description, resolution }: Discovery): string {
  const remedy = resolution && ` Resolution: ${clip(resolution, PART_CHARS)}`;
  return `- ${clip(`${title} (${category}, ${date})`, PART_CHARS)}: ${clip(description, PART_CHARS)}${remedy}`;
}
