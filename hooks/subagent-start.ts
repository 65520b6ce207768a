import { runHook, SUBAGENT_START } from '../lib/hosts/claude-code/run-hook.ts';
import { onSubagentStart } from '../lib/session/subagent-start.ts';

runHook(SUBAGENT_START, onSubagentStart);
