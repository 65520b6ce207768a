import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { onStop } from '../lib/session/turn-end.ts';

runHook('Stop', onStop);
