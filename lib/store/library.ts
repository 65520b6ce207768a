// The one resolver: context, guards, status and sync all take their rules from here.

import { join } from 'node:path';
import { hash } from '../instinct/hash.ts';
import { messageOf, type Problem } from '../instinct/refusal.ts';
import type { Scope } from '../instinct/schema.ts';
import { rootFor } from '../project/confined.ts';
import { withAgentsWaiting } from './agent-written.ts';
import { type Config, readConfig } from './config.ts';
import { checkFormat } from './format.ts';
import { readMemoryFile } from './memory-file.ts';
import { type Outcome, outcomesDir, withOutcome } from './outcomes.ts';
import { type Paused, pausedIn } from './pause.ts';
import { type Personal, personalFile, readPersonal, stillApplying, withFields } from './personal.ts';
import { type Place, scopeDir, teamDir, teamMemoryFiles } from './place.ts';
import { withShadows } from './precedence.ts';
import { listProjects } from './projects.ts';
import { waiting } from './queue.ts';
import { type Prepared, prepare, type Rule, ruleAt } from './rule.ts';
import { type FolderRules, readRuleFolder, strayRuleFiles } from './rule-folder.ts';

export type Library = {
  /** Of this project, its team and the global scope, in that order, the archive included. */
  rules: Rule[];
  problems: Problem[];
  config: Config;
  paused: Paused;
};

/** From narrow to wide. */
export const SCOPES: Scope[] = ['project', 'team', 'global'];

/** The rules that bear on a project, with the outcomes counted that are not yet in their files. */
export function readLibrary(place: Place): Library {
  const library = readStoredLibrary(place);
  const outcomes = waiting<Outcome>(outcomesDir(place)).flatMap(({ item }) => item ?? []);
  const rules = library.rules.map((rule) => {
    const own = rule.status === 'archived' ? [] : outcomes.filter(({ id }) => id === rule.id);
    if (own.length === 0) return rule;
    return ruleAt({ ...rule, instinct: own.reduce(withOutcome, rule.instinct) }, rule, place.now);
  });
  return { ...library, rules: withShadows(rules) };
}

/** The rules as their files have them, before shadowing. */
export function readStoredLibrary(place: Place): Library {
  checkFormat(place.home);
  const { config, problem } = readConfig(place.home);
  const problems = [...(problem ? [problem] : []), ...strayRuleFiles(place.home)];
  // The user's own rules are read first, so that a team file cannot take one of their ids.
  const ids = new Set<string>();
  const project = readScope(place, 'project', problems, { ids });
  const global = readScope(place, 'global', problems, { ids });
  return {
    rules: [...project, ...readScope(place, 'team', problems, { ids }), ...global],
    problems,
    config,
    paused: pausedIn(place),
  };
}

/** The user's own rules in every other project. */
export function readOtherProjects(place: Place, problems: Problem[] = []): { slug: string; rules: Rule[] }[] {
  const others = listProjects(place.home).filter(({ slug }) => slug !== place.slug);
  return others.map(({ slug }) => ({ slug, rules: readScope({ ...place, slug }, 'project', problems) }));
}

/** The rules in team files and in every MEMORY.md, before shadowing. */
export function readBorrowedRules(place: Place): Rule[] {
  return SCOPES.flatMap((scope) => readScope(place, scope, [], { onlyBorrowed: true }));
}

/** Every file and folder that `readLibrary` reads rules from. */
export function rulePaths(place: Place): string[] {
  const own = [scopeDir(place, 'project'), scopeDir(place, 'global')];
  return [...own, teamDir(place.root), ...teamMemoryFiles(place.root)];
}

function readScope(
  place: Place,
  scope: Scope,
  problems: Problem[],
  { ids = new Set<string>(), onlyBorrowed = false } = {},
): Rule[] {
  const folder = scopeDir(place, scope === 'global' ? 'global' : 'project');
  const personal = personalIn(folder, scope === 'team' ? [] : problems);
  const personalised = (rule: Rule): Rule => {
    const fields = rule.borrowed && personal[rule.id];
    if (!fields) return rule;
    return ruleAt(prepare(withFields(rule.instinct, stillApplying(fields, rule.text))), rule, place.now);
  };
  const rules = readScopeFiles(place, scope, folder, problems, onlyBorrowed).map((rule) =>
    personalised(withDistinctId(rule, ids)),
  );
  return withAgentsWaiting(place, scope, rules);
}

function readScopeFiles(
  place: Place,
  scope: Scope,
  folder: string,
  problems: Problem[],
  onlyBorrowed: boolean,
): Rule[] {
  const take = (found: FolderRules, borrowed: boolean, adjust = (rule: Prepared): Prepared => rule): Rule[] => {
    problems.push(...found.problems);
    return found.rules.map((rule) => ruleAt(adjust(rule), { scope, folder, borrowed, file: rule.file }, place.now));
  };
  const memoryFiles = scope === 'team' ? teamMemoryFiles(place.root) : [join(folder, 'MEMORY.md')];
  const bullets = memoryFiles.flatMap((file) =>
    take(readMemoryFile(file, scope, scope === 'team' ? rootFor(place, file) : undefined), true),
  );
  if (scope === 'team') {
    // In the home folder, .claude/instincts is the store itself.
    const files =
      teamDir(place.root) === place.home ? [] : [readRuleFolder(place.home, teamDir(place.root), place.root)];
    return [...files.flatMap((found) => take(found, true)), ...bullets];
  }
  if (onlyBorrowed) return bullets;
  return [
    ...take(readRuleFolder(place.home, folder), false),
    ...bullets,
    ...take(readRuleFolder(place.home, join(folder, 'archive')), false, (rule) => ({
      ...rule,
      instinct: { ...rule.instinct, status: 'archived' },
    })),
  ];
}

function personalIn(folder: string, problems: Problem[]): Personal {
  try {
    return readPersonal(folder);
  } catch (error) {
    const file = personalFile(folder);
    problems.push({ file, message: messageOf(error).replace(`${file}: `, '') });
    return {};
  }
}

/** People start a new rule from a copy of another's file, id and all. */
function withDistinctId(rule: Rule, taken: Set<string>): Rule {
  if (rule.status === 'archived' && rule.scope !== 'team') return rule;
  const id = taken.has(rule.id) ? `${rule.id}-${hash(rule.scope + rule.text).slice(0, 4)}` : rule.id;
  if (rule.status !== 'archived') taken.add(id);
  return id === rule.id ? rule : { ...rule, id, instinct: { ...rule.instinct, id } };
}
