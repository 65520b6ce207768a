import type { Guard } from '../released-schema.ts';

/** A rule has one guard. Those that differ only in what they list are joined; otherwise the first stands. */
export function merge(first: Guard, second: Guard): Guard {
  if (first.kind === 'command' && second.kind === 'command' && agree(first, second, 'branches', 'message', 'regex')) {
    const { instead, ...merged } = { ...first, commands: union(first.commands, second.commands) };
    // One ban's remedy is no advice for another, but it must still be let through.
    const isShared = instead === second.instead;
    const remedies = isShared ? [] : [instead, second.instead].flatMap((remedy) => remedy ?? []);
    const needed = remedies.filter((remedy) =>
      merged.commands.some((command) => ` ${remedy} `.includes(` ${command} `)),
    );
    const except = union(union(first.except, second.except), needed);
    return { ...merged, ...(isShared && instead && { instead }), ...(except.length > 0 && { except }) };
  }
  if (first.kind === 'path' && second.kind === 'path') {
    const except = union(first.except, second.except);
    const merged = { ...first, ...(except.length > 0 && { except }) };
    if (agree(first, second, 'paths')) return { ...merged, actions: union(first.actions, second.actions) };
    if (agree(first, second, 'actions')) return { ...merged, paths: union(first.paths, second.paths) };
  }
  if (first.kind === 'content' && second.kind === 'content' && agree(first, second, 'paths', 'within', 'except')) {
    return { ...first, tokens: union(first.tokens, second.tokens) };
  }
  if (first.kind === 'order' && second.kind === 'order' && agree(first, second, 'before', 'changed') && second.run) {
    // The second example's steps come first, so that the moment still ends it.
    const steps = String(second.right).replace(` && ${second.wrong}`, '');
    return { ...first, run: union(first.run, second.run), right: `${steps} && ${first.right}` };
  }
  return first;
}

/** Whether a guard checks at least what `part` does. What a regex checks cannot be told, so it is believed. */
export function includes(guard: Guard, part: Guard): boolean {
  const has = (all: string[] = [], some: string[] = []): boolean => some.every((item) => all.includes(item));
  if (guard.kind === 'command' && part.kind === 'command') {
    const isListed = (command: string): boolean =>
      (guard.commands ?? []).some((listed) => `${command} `.startsWith(`${listed} `));
    const everywhere = !guard.branches || (part.branches !== undefined && has(guard.branches, part.branches));
    const always = !guard.message || part.message !== undefined;
    return (
      everywhere &&
      always &&
      (guard.regex ? !part.regex || agree(guard, part, 'regex') : !part.regex) &&
      (!guard.commands || (part.commands ?? []).every(isListed))
    );
  }
  if (guard.kind === 'path' && part.kind === 'path')
    return has(guard.actions, part.actions) && has(guard.paths, part.paths);
  if (guard.kind === 'content' && part.kind === 'content')
    return Boolean(guard.regex) || has(guard.tokens, part.tokens);
  if (guard.kind === 'order' && part.kind === 'order')
    return has(guard.before, part.before) && has(guard.run, part.run) && has(guard.changed, part.changed);
  return false;
}

function agree<Kind extends Guard>(one: Kind, other: Kind, ...keys: (keyof Kind)[]): boolean {
  return keys.every((key) => String(one[key]) === String(other[key]));
}

function union<Item>(one: Item[] = [], other: Item[] = []): Item[] {
  return [...new Set([...one, ...other])];
}
