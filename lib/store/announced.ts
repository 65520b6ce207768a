// The rules that the user has been told are in force. Any difference from the rules that are gets a notice.

import { guardField } from '../guards/key.ts';
import { BANDS } from '../rules/decay.ts';
import { hash } from '../rules/hash.ts';
import type { Scope } from '../rules/schema.ts';
import { type Context, projectStatePath, statePath } from './context.ts';
import { readOwn } from './files.ts';
import { isInForce, type Rule } from './rule.ts';

/** `clash` is the id of the user's rule that stands against a team rule. */
export type Announcement = { text: string; guard?: string; promotable?: boolean; clash?: string };
export type Announced = { rules: Record<string, Announcement>; problems: string[] };

export function readAnnounced(context: Context, scope: Scope): Announced {
  return { rules: {}, problems: [], ...readOwn<Announced>(announcedFile(context, scope)) };
}

/** Undefined for a rule that is not in force. */
export function announcementOf(rule: Rule): Announcement | undefined {
  if (!isInForce(rule)) return undefined;
  return {
    text: rule.text,
    guard: rule.guards[0] && hash(JSON.stringify(guardField(rule.written))),
    promotable: (rule.status === 'active' && rule.scope !== 'team' && rule.confidence >= BANDS.promotable) || undefined,
  };
}

export function announcedFile(context: Context, scope: Scope): string {
  if (scope === 'global') return statePath(context.home, 'announced.json');
  // Each working tree has its own team rules.
  return projectStatePath(context, scope === 'team' ? `announced-${hash(context.root)}.json` : 'announced.json');
}
