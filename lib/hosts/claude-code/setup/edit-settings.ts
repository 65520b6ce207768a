// What we add to settings.json, and how to take exactly that out again.

import { isDeepStrictEqual } from 'node:util';
import { isFields } from '../../../rules/fields/keys.ts';
import { hookCommand, isOurHook, MCP_SERVER } from '../../installed.ts';
import { HOOKS, WARM_EVENTS, warmHook } from '../hook-table.ts';
import { parseSettings, type Settings, withSetting } from '../settings.ts';
import type { Permissions } from './permissions.ts';

const LISTS = ['allow', 'ask'] as const;

export function withOurHooks(text: string, home: string, warm = false): string {
  const wanted = HOOKS.map(({ event, script, matcher, timeout }) => {
    const isWarm = warm && WARM_EVENTS.includes(event);
    const hook = isWarm ? warmHook(event, MCP_SERVER) : { type: 'command', ...hookCommand(home, script), timeout };
    return { event, group: { ...(matcher && { matcher }), hooks: [hook] } };
  });
  const { hooks = {} } = parseSettings(text);
  const isPresent = wanted.every(({ event, group }) => hooks[event]?.some((other) => isDeepStrictEqual(other, group)));
  if (isPresent && ourHooksIn(parseSettings(text)).length === wanted.length) return text;
  return wanted.reduce(
    (next, { event, group }) => withSetting(next, ['hooks', event, -1], group),
    withoutOurHooks(text),
  );
}

export function withoutOurHooks(text: string): string {
  let next = text;
  for (const [event, groups] of Object.entries(parseSettings(text).hooks ?? {})) {
    if (!groups.some((group) => hooksOf(group).some(isOurHook))) continue;
    const kept = groups.flatMap((group) => {
      const others = hooksOf(group).filter((hook) => !isOurHook(hook));
      if (others.length === hooksOf(group).length) return [group];
      return others.length > 0 ? [{ ...(group as object), hooks: others }] : [];
    });
    next = withSetting(next, ['hooks', event], kept);
  }
  return next;
}

export function ourHooksIn({ hooks = {} }: Settings): { event: string; hook: unknown }[] {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap((group) => hooksOf(group).filter(isOurHook)).map((hook) => ({ event, hook })),
  );
}

/** The wanted rules that the settings lack. */
export function missingPermissions({ permissions }: Settings, wanted: Permissions): Permissions {
  const missing = (list: keyof Permissions): string[] =>
    wanted[list].filter((rule) => !permissions?.[list]?.includes(rule));
  return { allow: missing('allow'), ask: missing('ask') };
}

export function withPermissions(text: string, added: Permissions): string {
  const additions = LISTS.flatMap((list) => added[list].map((rule) => ({ list, rule })));
  return additions.reduce((next, { list, rule }) => withSetting(next, ['permissions', list, -1], rule), text);
}

export function withoutPermissions(text: string, added: Permissions): string {
  return LISTS.reduce((next, list) => {
    const present = parseSettings(next).permissions?.[list] ?? [];
    const kept = present.filter((rule) => !added[list].includes(rule as string));
    return kept.length === present.length ? next : withSetting(next, ['permissions', list], kept);
  }, text);
}

/** Removes the lists and objects that only our entries needed. */
export function withoutEmptyContainers(text: string, original: Settings): string {
  const paths = [
    ...HOOKS.map(({ event }) => ['hooks', event]),
    ...LISTS.map((list) => ['permissions', list]),
    ['hooks'],
    ['permissions'],
  ];
  const at = (settings: Settings, path: string[]): unknown =>
    path.reduce<unknown>((value, key) => (isFields(value) ? value[key] : undefined), settings);
  return paths.reduce((next, path) => {
    const value = at(parseSettings(next), path);
    const isOurs = value && Object.keys(value).length === 0 && at(original, path) === undefined;
    return isOurs ? withSetting(next, path, undefined) : next;
  }, text);
}

function hooksOf(group: unknown): unknown[] {
  return isFields(group) && Array.isArray(group.hooks) ? group.hooks : [];
}
