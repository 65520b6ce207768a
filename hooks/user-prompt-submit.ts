import { runHook, USER_PROMPT_SUBMIT } from '../lib/hosts/claude-code/run-hook.ts';
import { onPrompt } from '../lib/session/prompt.ts';

runHook(USER_PROMPT_SUBMIT, onPrompt);
