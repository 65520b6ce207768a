import { regex } from '../../language/patterns.ts';
import { ruleOf } from '../body.ts';
import { meaningOf } from '../meaning.ts';
import type { Answers, Finding, GateContext, Proposal, Report } from './model.ts';

const GLOBAL_CONTEXTS = 3;
const PROVING_SESSIONS = 5;
const THIS_PROJECT = regex({
  name: 'rule that names this project',
  pattern: /\b(?:this|our) (?:repo|repository|project|codebase|monorepo)\b/i,
  matches: ['in this repo', 'in our repository', 'for this project', 'across our codebase', 'in this monorepo'],
  rejects: ['in every project'],
});
const QUESTION = 'In which other projects, domains or roles would it help? --context "<setting>" once for each';

/** Stage 4. A project's rule needs one context; a global one needs two, and three to pass without a remark. */
export function checkHoldout({ instinct, target, stored }: Proposal, context: GateContext, answers: Answers): Finding {
  if (target === 'project') return { result: 'PASS', issues: [], notes: ['one context is enough for a project rule'] };
  const seen = context.projects.length;
  const local = seen < 2 ? localMentionOf(ruleOf(instinct.body), context.project) : undefined;
  if (local) return failed(`It is about one project (${local})`);

  const contexts = [...(seen >= (answers.contexts?.length ?? 0) ? context.projects : (answers.contexts ?? []))];
  if (contexts.length >= 2) {
    const doubt = contexts.length < GLOBAL_CONTEXTS ? ['consider whether global scope is warranted'] : [];
    return { result: 'PASS', issues: [], notes: [`applies to ${contexts.join('; ')}`, ...doubt] };
  }
  if (answers.contexts?.length) return failed('It applies to one context only');
  if (seen === 1 && !stored)
    return { ...failed(`All its evidence is from one project, ${contexts[0]}`), questions: [QUESTION] };
  return { result: 'NEEDS JUDGEMENT', issues: [], questions: [QUESTION] };
}

export function scopeFor(
  { target }: Proposal,
  context: GateContext,
  answers: Answers,
  holdout: Finding,
): Report['scope'] {
  if (holdout.result === 'NEEDS JUDGEMENT') return undefined;
  if (target === 'global' && holdout.result !== 'FAIL') return 'global';
  const contexts = Math.max(context.projects.length, holdout.result === 'FAIL' ? 0 : (answers.contexts?.length ?? 0));
  return hasOutgrownProject(context, contexts) ? 'candidate-for-promotion' : 'project';
}

/** Active for five sessions and met in a second context, or held in three projects. The user then decides. */
export function hasOutgrownProject(
  { projects, sessions }: Pick<GateContext, 'projects' | 'sessions'>,
  contexts = projects.length,
): boolean {
  return projects.length >= GLOBAL_CONTEXTS || (sessions >= PROVING_SESSIONS && contexts >= 2);
}

/** What ties a rule to this project. A name such as `.env` or `src` is in every project; `src/billing` is not. */
export function localMentionOf(rule: string, project: GateContext['project']): string | undefined {
  const said = THIS_PROJECT.exec(rule)?.[0];
  if (said) return `it says "${said}"`;
  const terms = meaningOf(rule).terms.map((term) => term.replace(/^(?:before|after|unless|without):/, ''));
  const isOwnPath = (term: string): boolean =>
    term.includes('/') && !/^[~/.@]|:/.test(term) && (project.has(term) || term.split('/').length > 2);
  // A project called "api" or "tests" must not claim every rule with that word.
  const isOwnName = (term: string): boolean => term === project.name.toLowerCase() && /[-_\d]/.test(term);
  const named = terms.find((term) => isOwnPath(term) || isOwnName(term));
  return named && `it names ${named}`;
}

function failed(reason: string): Finding {
  return { result: 'FAIL', issues: [`${reason}. Keep it as a project rule`] };
}
