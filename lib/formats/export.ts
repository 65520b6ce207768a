import { detailsOf, ruleOf } from '../rules/body.ts';
import type { Instinct } from '../rules/schema.ts';

export const EXPORT_FORMAT = 'instincts-export';
export const EXPORT_VERSION = 1;

/** The export file. It has no date, so that the same rules give the same bytes. */
export function renderExport(instincts: Instinct[]): string {
  const records = instincts.map(({ body, stack = 'cross-stack', category, confidence, failure_mode, guard }) => ({
    ...{ pattern: ruleOf(body), stack, confidence, category },
    ...{ why: detailsOf(body).why, failure_mode, guard },
  }));
  return `${JSON.stringify({ format: EXPORT_FORMAT, version: EXPORT_VERSION, instincts: records }, null, 2)}\n`;
}
