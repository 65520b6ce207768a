import { runHook, SESSION_START } from '../lib/hosts/claude-code/run-hook.ts';
import { onSessionStart } from '../lib/session/session-start.ts';

runHook(SESSION_START, onSessionStart);
