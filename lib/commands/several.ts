import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { findRule } from '../store/find-rule.ts';
import { readLibrary } from '../store/library.ts';
import { contextOfRule } from '../store/rule-project.ts';

export { contextOfRule };

/** Changes several rules, in one change for each project, so that one `undo` reverses it. A wrong id changes none. */
export async function changeEach<T>(
  context: Context,
  label: string,
  references: string[],
  edit: (draft: Draft, id: string) => T,
): Promise<(T & { context: Context })[]> {
  const projects = new Map<string, { where: Context; ids: Set<string> }>();
  for (const reference of references) {
    const where = contextOfRule(context, reference);
    const project = projects.get(where.slug) ?? { where, ids: new Set() };
    project.ids.add(findRule(readLibrary(where).rules, reference).id);
    projects.set(where.slug, project);
  }
  const results: (T & { context: Context })[] = [];
  for (const { where, ids } of projects.values())
    results.push(
      ...(await change(where, { label }, (draft) => [...ids].map((id) => ({ ...edit(draft, id), context: where })))),
    );
  return results;
}
