import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { afterCall } from '../lib/session/after-call.ts';

runHook('PostToolUse', afterCall);
