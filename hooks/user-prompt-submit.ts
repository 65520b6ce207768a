import { runHook } from '../lib/hosts/claude-code/run-hook.ts';
import { onPrompt } from '../lib/session/prompt.ts';

runHook('UserPromptSubmit', onPrompt);
