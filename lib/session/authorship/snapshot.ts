import { hash } from '../../rules/hash.ts';
import type { Context } from '../../store/context.ts';
import { orRecordFault } from '../../store/faults.ts';
import { writeAtomic } from '../../store/files.ts';
import { readBorrowedRules } from '../../store/library.ts';
import { wordingOf } from '../../store/personal.ts';
import { type Snapshot, snapshotFile } from './rule-files.ts';

/** Notes the rules that these files hold now, so that any which a later call adds stand out. */
export function recordSnapshot(context: Context, files: Snapshot['files'], last: Snapshot | undefined): void {
  const at = context.now.getTime();
  orRecordFault(context.home, 'rule files', () => {
    const keys = readBorrowedRules(context).flatMap((rule) => (rule.active ? [hash(rule.text), wordingOf(rule)] : []));
    const since = Object.fromEntries(keys.map((key) => [key, last?.since[key] ?? at]));
    writeAtomic(snapshotFile(context), JSON.stringify({ at, files, since } satisfies Snapshot), { durable: false });
  });
}
