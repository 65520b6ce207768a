import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { beforeTool } from '../lib/session/before-call.ts';

runHook('PreToolUse', beforeTool, { ifCallTooLarge: 'Instincts could not check this call: it is too large.' });
