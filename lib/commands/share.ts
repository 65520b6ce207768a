import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { portableInstinct } from '../formats/portable.ts';
import { parseRuleFile } from '../formats/rule-file.ts';
import { renderTeamFile, teamFileName } from '../formats/team-file.ts';
import { guardsForJson } from '../guards/released.ts';
import { writablePath } from '../project/confined.ts';
import { pathIn } from '../project/root.ts';
import { commandLine } from '../rules/command-line.ts';
import { archived } from '../rules/confidence.ts';
import { idOf } from '../rules/create.ts';
import { round } from '../rules/decay.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Instinct } from '../rules/schema.ts';
import { compare } from '../rules/similarity.ts';
import { change } from '../store/change.ts';
import { type Context, scopeDir, teamDir, userHome } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { findRule } from '../store/find-rule.ts';
import { rivalsOf } from '../store/learning/rivals.ts';
import { isInForce, prepare, type Rule, ruleAt } from '../store/rule.ts';
import { type Summary, summaryOf } from './summary.ts';

export type Shared = Summary & {
  /** From the project's root. */
  path: string;
  /** False when the team already had the rule. */
  written: boolean;
  /** git ignores the file, so it will not reach anyone yet. */
  ignored: boolean;
};

/** Only these instruction files come with the repository, and so tell a teammate's agent the rule. */
const TEAM_INSTRUCTIONS = /^(?:\.claude\/)?(?:CLAUDE|AGENTS)\.md$/;

/** Writes a rule into the repository for the team. A project rule moves there; a global one is copied. */
export async function shareRule(context: Context, reference: string): Promise<Shared> {
  refuseHomeFolder(context);
  const { rule, written } = await change(context, { label: 'share' }, (draft) => {
    const own = findRule(draft.rules, reference);
    const team = draft.rules.filter((other) => other.scope === 'team' && isInForce(other));
    checkShareable(own, team, context);
    const twin = team.find((other) => other === own || compare(own.meaning, other.meaning).relation === 'same');
    return twin ? { rule: twin, written: false } : { rule: moveToTeam(draft, own), written: true };
  });
  const ignored = gitSucceeds(context, 'check-ignore', '--quiet', '--', rule.file);
  return { ...summaryOf(rule, context.now), path: pathIn(context.root, rule.file) ?? rule.file, written, ignored };
}

/** There the team's folder is the store itself. */
export function refuseHomeFolder({ root, home }: Context): void {
  if (teamDir(root) === home) throw new Refusal('This is your home folder. Run "share" inside a repository.');
}

export function gitSucceeds({ root, env }: Context, ...args: string[]): boolean {
  return spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], { cwd: root, env }).status === 0;
}

function checkShareable(rule: Rule, team: Rule[], { root }: Context): void {
  if (!isInForce(rule)) {
    const state = rule.status === 'archived' ? 'is archived' : `is only at ${round(rule.confidence)}`;
    throw new Refusal(
      `${rule.id} ${state}, and a team rule applies at once. First run "${commandLine('confirm', rule.id)}".`,
    );
  }
  const [rival] = rivalsOf(team, rule.meaning);
  if (rival) {
    throw new Refusal(
      `The team has the opposite rule, "${rival.text}". Edit or remove ${pathIn(root, rival.file)} first.`,
    );
  }
}

function moveToTeam(draft: Draft, own: Rule): Rule {
  const { context } = draft;
  const instinct = portableInstinct(forTeam(own, context), { root: context.root, home: userHome(context.env) });
  const file = join(teamDir(context.root), teamFileName(instinct));
  if (existsSync(file))
    throw new Refusal(`${pathIn(context.root, file)}: already exists. Edit it, or remove it and share again.`);
  const content = renderTeamFile(instinct);
  draft.steps.push({ write: writablePath(file, context.root), content, options: { mode: 0o666 } });
  // Left in force, the user's copy would shadow every later edit of the team's.
  if (own.scope === 'project') draft.update(own, archived(own.instinct, 'moved', context.now));

  const written = parseRuleFile(content, { name: instinct.name, modified: context.now }).instinct;
  const location = { scope: 'team', file, folder: scopeDir(context, 'project'), borrowed: true } as const;
  const rule = ruleAt(prepare(written), location, context.now);
  draft.rules.push(rule);
  return draft.update(rule, { ...written, evidence: own.instinct.evidence, score: own.instinct.score });
}

function forTeam({ instinct, id, scope, confidence, guards, written }: Rule, { now, slug }: Context): Instinct {
  return {
    ...instinct,
    id: scope === 'global' ? idOf(`${id}\n${slug}`, now) : id,
    confidence: round(confidence),
    // A released kind also holds for teammates who have not upgraded.
    guard: guardsForJson({ guards, written }).guard ?? (instinct.guard === false ? false : undefined),
    stated_in: TEAM_INSTRUCTIONS.test(instinct.stated_in ?? '') ? instinct.stated_in : undefined,
  };
}
