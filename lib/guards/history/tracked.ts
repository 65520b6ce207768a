import type { Guard, Test } from '../schema.ts';

/** A fact that needs the session's calls. */
export type Tracked = Pick<Test, 'did' | 'changed' | 'ignore'>;

export function trackedBy({ when = [], forbid = [], require = [] }: Guard): Tracked[] {
  return [...when, ...forbid, ...require]
    .flatMap((test) => [test, test.not ?? {}])
    .flatMap(({ did, changed, ignore }) => [
      ...(did ? [{ did, ignore }] : []),
      ...(changed ? [{ changed, ignore }] : []),
    ]);
}
