import { PRE_TOOL_USE, runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { beforeCall } from '../lib/session/before-call.ts';

runHook(PRE_TOOL_USE, beforeCall);
