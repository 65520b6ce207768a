import { runHook } from '../lib/actions/hook.ts';
import { beforeTool } from '../lib/actions/session/before-tool.ts';

runHook('PreToolUse', beforeTool, { ifCallTooLarge: 'Instincts could not check this call: it is too large.' });
