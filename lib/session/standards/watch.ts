import type { Breach } from '../../conventions/standards/check-edit.ts';
import { mayInstall } from '../../language/package-managers.ts';
import { readCompiledStandards } from '../../store/conventions.ts';
import { recordFault } from '../../store/faults.ts';
import type { AfterCall } from '../event.ts';
import type { SessionContext } from '../views/views.ts';

/** What to tell the agent if a finished call went against a declared standard. */
export async function watchStandards(event: AfterCall, context: SessionContext): Promise<string | undefined> {
  try {
    const breaches = await breachesOf(event, context);
    return breaches.length > 0 ? (await import('./report.ts')).reportBreaches(breaches, event, context) : undefined;
  } catch (error) {
    recordFault(context.home, 'standards', error);
    return undefined;
  }
}

/** Most calls stop at the first test, and load nothing. */
async function breachesOf(event: AfterCall, context: SessionContext): Promise<Breach[]> {
  const { call, result } = event;
  const isEdit = call.kind === 'edit' && result.ok;
  const command = call.kind === 'shell' ? call.command : '';
  const standards = isEdit || mayInstall(command) ? readCompiledStandards(context) : [];
  if (standards.length === 0) return [];
  if (isEdit) return (await import('./edit.ts')).breachesOfEdits(call, result.textBefore, context.tree, standards);
  const { checkCommand } = await import('../../conventions/standards/check-command.ts');
  return checkCommand(command, { cwd: call.cwd, root: context.tree }, standards);
}
