// Which rule holds where two are on one subject. A repository's rule beats the user's own only by their leave.
import { stopSameCalls } from '../guards/released.ts';
import { twinsAmong } from '../rules/related.ts';
import { overriddenBy } from './personal.ts';
import type { Rule } from './rule.ts';

/** Marks the rules that give way: a global one to the project's, and the team's to either. */
export function withShadows(rules: Rule[]): Rule[] {
  const inScope = (scope: Rule['scope']): Rule[] => rules.filter((rule) => rule.scope === scope);
  const overriders = new Map(
    inScope('team').flatMap((rule) => (rule.active ? overriddenBy(rule).map((id) => [id, rule] as const) : [])),
  );
  const project = inScope('project').map((rule) => shadowed(rule, overriders.get(rule.id)));
  const projectTwins = twinsAmong(project.filter(prevails));
  const global = inScope('global').map((rule) =>
    rule.active ? shadowed(rule, projectTwins(rule.meaning)[0]?.rule ?? overriders.get(rule.id)) : rule,
  );
  const team = yieldingTo([...project, ...global], inScope('team'));
  const teamTwins = twinsAmong(team.filter(prevails));
  const unlessOnlySeen = (rule: Rule): Rule =>
    rule.active && !hasAuthority(rule) ? shadowed(rule, teamTwins(rule.meaning)[0]?.rule) : rule;
  return [...project, ...team, ...global.map(unlessOnlySeen)];
}

/** The user's own rules that stand against a team rule, since it says the opposite or would stop other calls. */
export function clashesWith(rules: Rule[]): (teamRule: Rule) => Rule[] {
  const twinsOf = twinsAmong(rules.filter((rule) => rule.scope !== 'team' && prevails(rule)));
  return ({ meaning, guards }) =>
    twinsOf(meaning)
      .filter(
        ({ relation, rule }) =>
          relation === 'opposite' || (rule.guards.length > 0 && !stopSameCalls(rule.guards, guards)),
      )
      .map(({ rule }) => rule);
}

function yieldingTo(own: Rule[], team: Rule[]): Rule[] {
  if (team.length === 0) return team;
  const twinsOf = twinsAmong(own.filter(prevails));
  // Two teammates may each have shared the same rule.
  const shared = new Map<string, Rule>();
  return team.map((rule) => {
    if (!rule.active) return rule;
    const twins = twinsOf(rule.meaning);
    const over = twins.find((twin) => twin.relation === 'opposite' || twin.rule.scope === 'project')?.rule;
    const earlier = shared.get(rule.meaning.hash);
    if (over || (earlier && overriddenBy(rule).length === 0)) return shadowed(rule, over ?? earlier);
    shared.set(rule.meaning.hash, rule);
    // Beside a global rule that says the same, both hold: a repository may add a guard.
    return twins[0] ? { ...rule, repeats: twins[0].rule.id } : rule;
  });
}

function shadowed(rule: Rule, over: Rule | undefined): Rule {
  return over && rule.active ? { ...rule, active: false, shadowedBy: over.id } : rule;
}

function prevails(rule: Rule): boolean {
  return rule.active && hasAuthority(rule);
}

/** A pattern seen in the code must not switch off what a person has said. */
function hasAuthority({ instinct }: Rule): boolean {
  return instinct.status === 'memory' || !['observed', 'conventions'].includes(instinct.source ?? '');
}
