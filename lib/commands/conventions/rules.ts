// Conventions that a newcomer would get wrong become observed rules, which reach the agent like any other.

import { extname, join } from 'node:path';
import { hashCitation } from '../../conventions/line-hash.ts';
import type { Citation, Convention } from '../../conventions/model.ts';
import { whyObvious } from '../../conventions/obvious.ts';
import { fileNameOf } from '../../conventions/paths.ts';
import { AGREEMENT_TO_ENFORCE, PLACES_TO_ENFORCE } from '../../conventions/tally.ts';
import { realPath } from '../../project/git.ts';
import { archived, isArchivedOnPurpose, revived } from '../../rules/confidence.ts';
import { BANDS, idleDays } from '../../rules/decay.ts';
import { hash } from '../../rules/hash.ts';
import { meaningOf } from '../../rules/meaning.ts';
import type { Evidence } from '../../rules/schema.ts';
import { triggersOf } from '../../rules/triggers.ts';
import { filesEditedByAgent } from '../../store/agent-edits.ts';
import type { Draft } from '../../store/draft.ts';
import { learn } from '../../store/learning/learn.ts';
import { rivalsOf } from '../../store/learning/rivals.ts';
import type { Rule } from '../../store/rule.ts';

/** `ruleId` names the rule that carries it, and `withheld` says why it has none in force. */
export type Fed = Convention & { ruleId?: string; withheld?: string };

export const SOURCE = 'conventions';

export function feedRules(draft: Draft, conventions: Convention[]): Fed[] {
  retireRules(draft, (id, value) => isOutdated(conventions, id, value));
  // A guard shows that someone wants the rule.
  const isObvious = (id: string, value: string): boolean =>
    conventions.some((found) => found.id === id && found.value === value && whyObvious(found));
  retireRules(draft, (id, value, rule) => rule.guards.length === 0 && isObvious(id, value));
  const enforced = conventions.filter(({ status }) => status === 'enforced');
  const names = new Set(enforced.flatMap(({ evidence }) => evidence.map(({ file }) => fileNameOf(file))));
  const edited = filesEditedByAgent(draft.context, [...names]);
  return conventions.map((convention) => {
    if (convention.status !== 'enforced') return convention;
    const places = convention.evidence.filter(({ file }) => !edited.has(realPath(join(draft.context.root, file))));
    return { ...convention, ...feed(draft, convention, evidenceOf(draft, convention, places)) };
  });
}

/** Archives the rules of these conventions, but for those that the user has made their own. */
export function retireRules(draft: Draft, isGone: (id: string, value: string, rule: Rule) => boolean): void {
  for (const rule of draft.rules.filter((own) => isOurs(own) && own.instinct.status !== 'archived')) {
    const { convention, value } = rule.instinct.evidence.find((item) => item.convention) ?? ({} as Evidence);
    if (isGone(String(convention), String(value), rule))
      draft.update(rule, archived(rule.instinct, 'faded', draft.context.now));
  }
}

/** A smaller sample that shows less of a convention does not speak against it. */
function isOutdated(conventions: Convention[], id: string, value: string): boolean {
  const found = conventions.filter((convention) => convention.id === id);
  const holds = (same: Convention): boolean =>
    same.value === value && same.agreeing >= AGREEMENT_TO_ENFORCE * same.cases && !same.overruled;
  return found.length > 0 && !found.some(holds);
}

function feed(draft: Draft, convention: Convention, evidence: Evidence[]): Pick<Fed, 'ruleId' | 'withheld'> {
  const isCarrier = ({ convention: id, value }: Evidence): boolean =>
    id === convention.id && value === convention.value;
  const known = draft.rules.find((rule) => rule.scope === 'project' && rule.instinct.evidence.some(isCarrier));
  const obvious = whyObvious(convention);
  if (obvious && !known?.active) return { withheld: obvious };
  if (known && isTakenBack(known)) return { ruleId: known.id, withheld: 'you took it back' };
  const rival = opposedBy(
    draft.rules.filter((rule) => !isOurs(rule)),
    convention,
  );
  if (rival) {
    retireRules(draft, (id) => id === convention.id);
    return { withheld: `${rival.id} says otherwise` };
  }
  if (evidence.length < PLACES_TO_ENFORCE) {
    if (known?.active) return { ruleId: known.id };
    return { withheld: `fewer than ${PLACES_TO_ENFORCE} of its files are untouched by the agent` };
  }
  return known ? { ruleId: renew(draft, known, evidence).id } : create(draft, convention, evidence);
}

function create(draft: Draft, convention: Convention, evidence: Evidence[]): Pick<Fed, 'ruleId' | 'withheld'> {
  const text = convention.rule;
  const globs = convention.evidence.map(({ file }) => (extname(file) ? `*${extname(file)}` : fileNameOf(file)));
  const signals = { trigger_patterns: [...new Set([...globs, ...triggersOf(text)])], anti_patterns: [] };
  // With these the gate can judge the rule as it does any other.
  const fields = { signals, failure_mode: `New code stands out from the rest: ${convention.title}` };
  const details = { why: "The project's own code does it this way." };
  let ruleId: string | undefined;
  for (const item of evidence) {
    // Conventions are told apart by their ids. By wording, C# files and C# methods in PascalCase would be one rule.
    const rules = draft.rules.filter((rule) => !isOurs(rule) || rule.id === ruleId);
    const { result, rule } = learn(
      { ...draft, rules },
      { text, evidence: item, source: SOURCE, byAgent: true, fields, details },
    );
    if (result === 'conflict') return { withheld: `${rule.id} says otherwise` };
    if (result === 'retired') return { ruleId: rule.id, withheld: 'you took it back' };
    ruleId = rule.id;
  }
  return { ruleId };
}

/** Finding a convention again is no new evidence: the citations are replaced, so the rule neither climbs nor fades. */
function renew(draft: Draft, rule: Rule, fresh: Evidence[]): Rule {
  const { now } = draft.context;
  const cited = (evidence: Evidence[]): string =>
    evidence.flatMap(({ convention, at, fingerprint }) => (convention ? [at, fingerprint] : [])).join();
  const isCurrent = rule.active && idleDays(rule.instinct, now) < 1 && cited(rule.instinct.evidence) === cited(fresh);
  if (!isOurs(rule) || isCurrent) return rule;
  const instinct = revived(rule.instinct);
  return draft.update(rule, {
    ...instinct,
    status: 'active',
    confidence: Math.max(instinct.confidence, BANDS.active),
    score: { ...instinct.score, last_applied_at: now.toISOString() },
    evidence: [...instinct.evidence.filter(({ convention }) => !convention), ...fresh],
  });
}

/** Three places give 0.7. Several may be in one file, as service registrations are, unless the model chose them. */
function evidenceOf({ context }: Draft, { id, value, source }: Convention, places: Citation[]): Evidence[] {
  const byKey = new Map<string, Citation>();
  for (const cited of places) {
    const key = hash(`file:${cited.file}`);
    if (!byKey.has(key)) byKey.set(key, cited);
    else if (source !== 'model') byKey.set(hash(`line:${cited.file}:${cited.line}`), cited);
  }
  return [...byKey].slice(0, PLACES_TO_ENFORCE).map(([key, cited]) => {
    const at = `${cited.file}:${cited.line}`;
    const seen = {
      session: context.session,
      ts: context.now.toISOString(),
      kind: 'observed',
      summary: `Seen at ${at}`,
    };
    return { ...seen, at, key, convention: id, value, fingerprint: hashCitation(cited).seal };
  });
}

function isOurs({ instinct, scope }: Rule): boolean {
  return scope === 'project' && instinct.source === SOURCE && instinct.status !== 'memory';
}

function isTakenBack({ instinct }: Rule): boolean {
  if (instinct.status === 'memory') return false;
  return (
    isArchivedOnPurpose(instinct) ||
    instinct.confidence_cap !== undefined ||
    instinct.evidence.some(({ kind, voided }) => kind === 'contradiction' && !voided)
  );
}

const use = (value: string): string[] => [`Use ${value.split(' ')[0]}`];

/** How a person would put the same choice. People rarely name the language, and a rule that does reads as unrelated. */
const AS_SAID: Record<string, (value: string) => string[]> = {
  quotes: (value) => [`Use ${value} quotes`],
  indent: (value) => ['Use', 'Indent with'].map((verb) => `${verb} ${value === 'tabs' ? 'tabs' : 'spaces'}`),
  semicolons: (value) => [value === 'always' ? 'Use semicolons' : 'Never use semicolons'],
  exports: (value) => [`Use ${value}`],
  package_manager: use,
  test_framework: (value) => [...use(value), `${use(value)} for tests`],
  assertions: use,
  mocking: use,
};

/** The rule in force that asks for the opposite of what the code does. */
function opposedBy(rules: Rule[], { key, value, rule }: Convention): Rule | undefined {
  const active = rules.filter((other) => other.active);
  const wordings = [rule, ...(Object.hasOwn(AS_SAID, key) ? (AS_SAID[key]?.(value) ?? []) : [])];
  return active.length > 0 ? wordings.flatMap((wording) => rivalsOf(active, meaningOf(wording)))[0] : undefined;
}
