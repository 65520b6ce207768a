import type { Breach } from '../../conventions/standards/check-edit.ts';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import { mayInstall } from '../../language/package-managers.ts';
import { readCompiledStandards } from '../../store/conventions.ts';
import { recordFault } from '../../store/faults.ts';
import type { SessionContext } from '../views/views.ts';

/** What to tell the agent if a finished call went against a declared standard. */
export async function watchStandards(payload: Payload, context: SessionContext): Promise<string | undefined> {
  try {
    const breaches = await breachesOf(payload, context);
    return breaches.length > 0 ? (await import('./tell.ts')).tell(breaches, payload, context) : undefined;
  } catch (error) {
    recordFault(context.home, 'standards', error);
    return undefined;
  }
}

/** Most calls stop at the first test, and load nothing. */
async function breachesOf(payload: Payload, context: SessionContext): Promise<Breach[]> {
  const { tool_name: tool, tool_input: input, cwd } = payload;
  const isEdit = (tool === 'Edit' || tool === 'Write') && payload.hook_event_name !== 'PostToolUseFailure';
  const command = typeof input.command === 'string' && !tool?.startsWith('mcp__') ? input.command : '';
  const standards = isEdit || mayInstall(command) ? readCompiledStandards(context) : [];
  if (standards.length === 0) return [];
  if (isEdit) return (await import('./edit.ts')).breachesOfEdit(payload, context.tree, standards);
  const { checkCommand } = await import('../../conventions/standards/check-command.ts');
  return checkCommand(command, { cwd, root: context.tree }, standards);
}
