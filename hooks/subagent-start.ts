import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { startSubagent } from '../lib/session/start.ts';

runHook('SubagentStart', startSubagent, { mute: true });
