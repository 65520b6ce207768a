import type { FactName, Test } from '../schema.ts';
import { added } from './added.ts';
import { branch } from './branch.ts';
import { changed } from './changed.ts';
import { code } from './code.ts';
import { command } from './command.ts';
import { cwd } from './cwd.ts';
import { did } from './did.ts';
import { exists } from './exists.ts';
import type { Fact } from './fact.ts';
import { file } from './file.ts';
import { input } from './input.ts';
import { message } from './message.ts';
import { isNew } from './new.ts';
import { path } from './path.ts';
import { removed } from './removed.ts';
import { tool } from './tool.ts';

/** In the order that they are read: the cheap and general first, the dear and particular last. */
const FACTS: { [Name in FactName]: Fact<Name> } = {
  tool,
  command,
  path,
  cwd,
  exists,
  new: isNew,
  branch,
  input,
  message,
  added,
  removed,
  file,
  code,
  changed,
  did,
};

export type Entry = { name: FactName; fact: Fact<FactName>; value: NonNullable<Test[FactName]> };

/** The facts that a test names, without those under its `not`. */
export function factsIn(test: Test): Entry[] {
  return (Object.keys(FACTS) as FactName[]).flatMap((name) => {
    const value = test[name];
    return value === undefined ? [] : { name, fact: FACTS[name] as Fact<FactName>, value };
  });
}
