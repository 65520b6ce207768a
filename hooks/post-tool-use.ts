import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { afterToolCall } from '../lib/session/after-call.ts';

runHook('PostToolUse', afterToolCall, { also: ['PostToolUseFailure'] });
