import type { Context } from '../../store/context.ts';
import { listNamesIfReadable } from '../../store/files.ts';
import { rulePaths } from '../../store/library.ts';

const MANY_RULES = 300;

/** To be called before every rule is read. */
export async function spareMemory(context: Context): Promise<void> {
  if (context.onManyRules && rulePaths(context).flatMap(listNamesIfReadable).length > MANY_RULES)
    await context.onManyRules();
}
