import { type Syntax, syntaxOf } from '../../language/file-types.ts';
import { replaceLiterals } from '../../language/mask.ts';

/** A page may hold scripts, and a workflow commands. */
const EMBEDDED: Partial<Record<Syntax, Syntax>> = { html: 'c', xml: 'c', yaml: 'shell' };

/** Source text with its strings emptied, and for `code` its comments too. */
export function visibleSource(text: string, path: string, within: 'code' | 'comments' | 'anywhere'): string {
  if (within === 'anywhere') return text;
  const syntax = syntaxOf(path) ?? 'c';
  return replaceLiterals(text, EMBEDDED[syntax] ?? syntax, {
    comment: (comment) => (within === 'comments' ? comment : ' '),
    string: () => '""',
  });
}
