// What the facts that take a list of names, patterns or globs have in common.
import { splitItems } from '../guard.ts';
import { userRegex } from '../regex.ts';

type Item = string | { regex: string };

const SHOWN = 3;

export function isClass(item: string): boolean {
  return /^<[\w -]+>$/.test(item);
}

/** "`npm`, `yarn`, except `npm publish`". */
export function describeItems(items: Item[], show = (item: string): string => `\`${item}\``): string {
  const listed = (some: Item[]): string =>
    some
      .slice(0, SHOWN)
      .map((item) => (typeof item === 'string' ? show(item) : `/${item.regex}/`))
      .join(', ') + (some.length > SHOWN ? ` and ${some.length - SHOWN} more` : '');
  const { wanted, excluded } = splitItems(items);
  if (wanted.length === 0) return `anything but ${listed(excluded)}`;
  return excluded.length > 0 ? `${listed(wanted)}, except ${listed(excluded)}` : listed(wanted);
}

/** A regex that is not valid, or a class that is not among `classes`. */
export function flawInItems(items: Item[], classes: string[] = []): string | undefined {
  for (const item of items) {
    const name = typeof item === 'string' ? item.replace(/^!/, '') : '';
    if (isClass(name) && !classes.includes(name))
      return classes.length > 0 ? `${name} is not one of ${classes.join(', ')}` : `it takes no class such as ${name}`;
    try {
      if (typeof item !== 'string') userRegex(item.regex);
    } catch (error) {
      return `the regex is not valid (${(error as Error).message.split(': ').at(-1)})`;
    }
  }
  return undefined;
}
