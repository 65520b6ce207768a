// The guards of an instruction file that holds for some paths only.
import { stopsExample } from './examples.ts';
import { factsIn } from './facts/table.ts';
import { usesFact } from './guard.ts';
import type { Guard, Moment, Test } from './schema.ts';

type Limit = 'path' | 'cwd' | 'changed';

/** Files are limited by their path, commands by the folder they run in, and the end of a turn by what was changed. */
export function limitedTo(guards: Guard[], within: string[] | undefined): Guard[] {
  if (!within) return guards;
  const paths = within.map((glob) => (glob.includes('/') && !glob.startsWith('**') ? `/${glob}` : glob));
  const folders = foldersOf(within).map((folder) => `/${folder}`);
  return guards.flatMap((guard) =>
    [...new Set(guard.on.map((moment) => limitAt(moment, guard)))].map((limit) => {
      const part = onlyAt(
        guard,
        guard.on.filter((moment) => limitAt(moment, guard) === limit),
      );
      const places = limit === 'cwd' ? folders : paths;
      if (places.length === 0) return part;
      const limited = { ...part, when: (part.when ?? [{}]).map((test) => withLimit(test, limit, places, folders)) };
      return withFittingExamples(limited);
    }),
  );
}

/** The folders that hold all that these globs match. None if one of them matches anywhere. */
export function foldersOf(within: string[]): string[] {
  const folders = within.map((glob) => /^([^*?[]*)\//.exec(glob)?.[1] ?? '');
  return folders.includes('') ? [] : [...new Set(folders)];
}

function limitAt(moment: Moment, guard: Guard): Limit {
  if (moment === 'finish') return 'changed';
  const isOnFiles = moment === 'commit' ? usesFact(guard, 'path') : /^(?:read|edit|create|delete)$/.test(moment);
  return isOnFiles ? 'path' : 'cwd';
}

function onlyAt(guard: Guard, on: Moment[]): Guard {
  if (on.length === guard.on.length) return guard;
  const works = (test: Test): boolean =>
    on.some((moment) =>
      [...factsIn(test), ...factsIn(test.not ?? {})].every(({ fact }) => fact.moments.includes(moment)),
    );
  const parts = (['when', 'forbid', 'require'] as const).flatMap((part) =>
    guard[part] ? [[part, guard[part].filter(works)]] : [],
  );
  return withFittingExamples({ ...guard, on, ...Object.fromEntries(parts) });
}

/** A test has each key once, so where the key is taken the limit is said another way. */
function withLimit(test: Test, limit: Limit, places: string[], folders: string[]): Test {
  if (!test[limit]) return { ...test, [limit]: places };
  if (!test.not && limit !== 'changed') return { ...test, not: { [limit]: places.map((place) => `!${place}`) } };
  return limit === 'path' && !test.cwd && folders.length > 0 ? { ...test, cwd: folders } : test;
}

/** Examples were written for the line alone, and most lie outside its folder. */
function withFittingExamples({ wrong = [], ...guard }: Guard): Guard {
  const stopped = wrong.filter((example) => stopsExample(guard, example));
  return stopped.length > 0 ? { ...guard, wrong: stopped } : guard;
}
