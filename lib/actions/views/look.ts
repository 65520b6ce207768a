import { hash } from '../../instinct/hash.ts';
import { orRecordFault } from '../../store/faults.ts';
import { writeAtomic } from '../../store/files.ts';
import { readBorrowedRules } from '../../store/library.ts';
import { wordingOf } from '../../store/personal.ts';
import type { Place } from '../../store/place.ts';
import { type Look, lookFile } from './watch.ts';

/** Notes the rules that these files hold now, so that any which a later call adds stand out. */
export function recordLook(place: Place, files: Look['files'], last: Look | undefined): void {
  const at = place.now.getTime();
  orRecordFault(place.home, 'rule files', () => {
    const keys = readBorrowedRules(place).flatMap((rule) => (rule.active ? [hash(rule.text), wordingOf(rule)] : []));
    const since = Object.fromEntries(keys.map((key) => [key, last?.since[key] ?? at]));
    writeAtomic(lookFile(place), JSON.stringify({ at, files, since } satisfies Look), { durable: false });
  });
}
