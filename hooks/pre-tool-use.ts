import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { beforeCall } from '../lib/session/before-call.ts';

runHook('PreToolUse', beforeCall);
