import { POST_TOOL_USE, runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { afterCall } from '../lib/session/after-call.ts';

runHook(POST_TOOL_USE, afterCall);
