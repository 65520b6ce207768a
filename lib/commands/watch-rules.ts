import { watchFile } from 'node:fs';
import { redact } from '../rules/secrets.ts';
import { generationFile } from '../store/cache.ts';
import type { Context } from '../store/context.ts';
import { recordFault } from '../store/faults.ts';
import { statusOf } from './status.ts';
import type { Summary } from './summary.ts';

const INTERVAL_MS = 1_000;

/** The steps up that a rule can take, the highest first. */
const STEPS = {
  global: (rule: Summary) => rule.active && rule.scope === 'global',
  memory: (rule: Summary) => rule.active && rule.status === 'memory',
  active: (rule: Summary) => rule.active,
};

export type Promotion = Pick<Summary, 'id' | 'rule' | 'confidence'> & { to: keyof typeof STEPS };

/**
 * Calls back when the rules in force change, whichever process changed them. It polls the one file that every change
 * rewrites, which works on any file system and before the store exists, and does not keep the process alive.
 * Call the function that it returns when the project has changed, so that its rules are not taken for new ones.
 */
export function watchRules(contextNow: () => Context, onChange: (promotions: Promotion[]) => void): () => void {
  const { home } = contextNow();
  let before = activeRules(contextNow());
  watchFile(generationFile(home), { interval: INTERVAL_MS, persistent: false }, () => {
    try {
      const [was, now] = [before, activeRules(contextNow())];
      before = now;
      if (stampOf(now) !== stampOf(was))
        onChange([...now.values()].flatMap((rule) => promotionOf(rule, was.get(rule.id))));
    } catch (error) {
      recordFault(home, 'MCP notification', error);
    }
  });
  return () => {
    before = activeRules(contextNow());
  };
}

function activeRules(context: Context): Map<string, Summary> {
  const { instincts } = statusOf(context);
  return new Map(instincts.filter(({ active }) => active).map((rule) => [rule.id, rule]));
}

function promotionOf(now: Summary, was: Summary | undefined): Promotion[] {
  const steps = Object.keys(STEPS) as Promotion['to'][];
  const to = steps.find((step) => STEPS[step](now) && !(was && STEPS[step](was)));
  return to ? [{ id: now.id, rule: redact(now.rule), confidence: now.confidence, to }] : [];
}

function stampOf(rules: Map<string, Summary>): string {
  return JSON.stringify(
    [...rules.values()].map(({ rule, scope, status, confidence }) => [rule, scope, status, confidence]),
  );
}
