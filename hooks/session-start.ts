import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { startSession, upkeepIfDue } from '../lib/session/start.ts';

runHook('SessionStart', startSession, { refresh: upkeepIfDue });
