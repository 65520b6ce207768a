import { runHook, STOP } from '../lib/hosts/claude-code/run-hook.ts';
import { onTurnEnd } from '../lib/session/turn-end.ts';

runHook(STOP, onTurnEnd);
