import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { onSubagentStart } from '../lib/session/subagent-start.ts';

runHook('SubagentStart', onSubagentStart);
