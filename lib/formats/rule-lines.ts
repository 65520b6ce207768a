import { compileGuards } from '../guards/compile.ts';
import type { Guard } from '../guards/schema.ts';
import { hash } from '../rules/hash.ts';
import { standAlone } from '../rules/outline.ts';
import { ordersOf } from './import/orders.ts';
import { passagesOf } from './instructions.ts';

export type RuleLine = {
  line: number;
  /** As it is written. */
  text: string;
  /** Worded to stand alone, with what it needs of its headings and lead-ins. */
  rule: string;
  /** The same wherever the line stands in its file, and whatever its spacing and emphasis. */
  key: string;
  /** What the compiler is sure of, often nothing. */
  guards: Guard[];
};

/** Every line of an instruction file that may be a rule. */
export function ruleLinesOf(text: string): RuleLine[] {
  return passagesOf(text).map((passage) => {
    const rule = standAlone({ ...passage, above: [...passage.headings.slice(1), ...passage.leads] });
    const guards = ordersOf(passage).flatMap(compileGuards);
    return { line: passage.line, text: passage.text, rule, key: hash(rule), guards };
  });
}
