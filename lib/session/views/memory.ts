import { setFlagsFromString } from 'node:v8';
import type { Context } from '../../store/context.ts';
import { listNamesIfReadable } from '../../store/files.ts';
import { rulePaths } from '../../store/library.ts';

const MANY_RULES = 300;
const FRUGAL = ['--semi-space-growth-factor=1', '--optimize-for-size', '--no-opt', '--no-sparkplug'];

/**
 * For a hook that is about to read every rule. With thousands of them V8 would spend 40 MB on a larger nursery and on
 * optimising code that runs once. As flags of the process these would slow every hook's start.
 */
export function spareMemory(context: Context): void {
  if (rulePaths(context).flatMap(listNamesIfReadable).length > MANY_RULES)
    for (const flag of FRUGAL) setFlagsFromString(flag);
}
