import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { onSessionStart } from '../lib/session/session-start.ts';

runHook('SessionStart', onSessionStart);
