import { beforeToolCall } from '../lib/actions/guards/before-call.ts';
import { runHook } from '../lib/actions/hook.ts';

runHook('PreToolUse', beforeToolCall, { ifCallTooLarge: 'Instincts could not check this call: it is too large.' });
