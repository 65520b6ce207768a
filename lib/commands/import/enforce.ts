// Guards for the CLAUDE.md or AGENTS.md that a project already has.

import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Proposal, proposalsOf } from '../../formats/import/proposals.ts';
import { importsOf } from '../../formats/instructions.ts';
import { enforcementOf } from '../../guards/enforcement.ts';
import { guardField, guardKey, includesGuards } from '../../guards/key.ts';
import { guardsForJson } from '../../guards/released.ts';
import { reasonOf, rootFor } from '../../project/confined.ts';
import { realPath } from '../../project/git.ts';
import { isInside } from '../../project/root.ts';
import { requireText } from '../../project/text.ts';
import { withEvidence } from '../../rules/confidence.ts';
import { hash } from '../../rules/hash.ts';
import { LIMITS } from '../../rules/limits.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { type Problem, Refusal } from '../../rules/refusal.ts';
import type { Evidence } from '../../rules/schema.ts';
import { redactAll } from '../../rules/secrets.ts';
import { compare } from '../../rules/similarity.ts';
import { change } from '../../store/change.ts';
import type { Context } from '../../store/context.ts';
import { type Env, userHome } from '../../store/context.ts';
import type { Draft } from '../../store/draft.ts';
import { loadedAtStart, sharedFileNames } from '../../store/instruction-files.ts';
import { enriched } from '../../store/learning/learn.ts';
import { rivalsOf } from '../../store/learning/rivals.ts';
import { readLibrary } from '../../store/library.ts';
import { isInForce, type Rule } from '../../store/rule.ts';
import { shownPath } from '../../store/written/files.ts';
import { type Replay, replayGuards } from '../replay/replay.ts';
import { isRetired, type OwnScope } from './weigh.ts';

export type Offer = Proposal & {
  /** Its place among all the offers, which is the same on every run over the same text. */
  number: number;
  /** `guards` in a released kind, where one says the same. */
  guard: unknown;
  file: string;
  enforces: string;
  unenforced?: string[];
  /** `enforced`: it was before this run. For all but `proposed`, `existing` is the rule that decides the state. */
  state: 'proposed' | 'armed' | 'enforced' | 'conflict' | 'retired';
  existing?: { id: string; rule: string };
  /** What it would have stopped in this project's past sessions. */
  replay?: Replay;
};

export type Offers = {
  file: string;
  scope: OwnScope;
  /** Claude Code gives the agent this file's text, so we need not. */
  loaded: boolean;
  /** The file is for one folder, while a guard holds in the whole project. */
  nested: boolean;
  proposals: Offer[];
  /** Armed from this file earlier, though it no longer says so. */
  outdated: { id: string; rule: string }[];
  /** Files that it pulls in and that were not read. */
  problems: Problem[];
};

const INSTRUCTION_FILE = /^(?:claude|agents)(?:\.local)?\.md$/i;
/** As far as Claude Code follows `@path`. */
const IMPORT_HOPS = 4;

export function isInstructionFile(path: string): boolean {
  return INSTRUCTION_FILE.test(basename(path));
}

/** The instruction files at the top of the project. */
export function instructionFiles(context: Context): string[] {
  return [...sharedFileNames(context), 'AGENTS.md'].filter((name) => existsSync(join(context.root, name)));
}

/** A guard for each line that can have one, in this file and in those it pulls in. Changes nothing. */
export function proposeGuards(context: Context, path: string, { global = false } = {}): Offers {
  const typed = resolve(realPath(context.cwd), path);
  const folder = realPath(dirname(typed));
  const start = join(folder, basename(typed));
  const isUsers = folder === realPath(context.host.configDir);
  const topFolders = context.host.instructions.inProject.map((name) => dirname(join(context.root, name)));
  const nested = !isUsers && isInside(context.root, folder) && !topFolders.includes(folder);
  const scope = global || isUsers ? 'global' : 'project';
  const isLoaded = nested || loadedAtStart(context).some((file) => realPath(file) === realPath(start));

  const found = new Map<string, Proposal & { file: string }>();
  const { texts, problems } = readWithImports(start, context.env, rootFor(context, typed) ?? rootFor(context, start));
  for (const [file, text] of texts) {
    for (const proposal of redactAll(proposalsOf(text))) {
      const key = proposal.guards.map(guardKey).join();
      if (!found.has(key)) found.set(key, { ...proposal, file: shownPath(context, file) });
    }
  }
  const { rules } = readLibrary(context);
  const file = shownPath(context, start);
  const proposals = [...found.values()].map((proposal, index): Offer => {
    const standing = standingOf(rules, proposal, scope);
    return {
      number: index + 1,
      ...proposal,
      ...guardsForJson({ ...proposal, written: proposal.guards }),
      ...enforcementOf(proposal.rule, proposal.guards),
      ...standing,
    };
  });
  const outdated = rules
    .filter((rule) => isInForce(rule) && !proposals.some(({ existing }) => existing?.id === rule.id))
    .filter(({ instinct }) => instinct.evidence.some(({ key }) => key?.startsWith(keyPrefix(file))));
  // A project's file says nothing to the agent in other projects.
  const loaded = isUsers || (isLoaded && scope === 'project');
  return { file, scope, problems, loaded, nested, proposals, outdated: outdated.map(referenceTo) };
}

export async function withReplays(context: Context, offers: Offers): Promise<Offers> {
  const open = offers.proposals.filter(({ state }) => state === 'proposed');
  if (open.length === 0) return offers;
  const replays = await replayGuards(
    context,
    open.map(({ number, guards }) => ({ id: String(number), guards })),
  );
  return {
    ...offers,
    proposals: offers.proposals.map((offer) => ({ ...offer, replay: replays.get(String(offer.number)) })),
  };
}

/** Arms the offers with these numbers, as one change. */
export async function armOffers(context: Context, offers: Offers, numbers: number[]): Promise<Offers> {
  const unknown = numbers.find((number) => !offers.proposals[number - 1]);
  if (unknown !== undefined)
    throw new Refusal(`${offers.file} has no proposal ${unknown}: it has ${offers.proposals.length}.`);
  if (!offers.proposals.some(({ number, state }) => state === 'proposed' && numbers.includes(number))) return offers;
  return change(context, { label: 'import' }, (draft) => {
    const proposals = offers.proposals.map((offer): Offer => {
      if (!numbers.includes(offer.number)) return offer;
      const standing = standingOf(draft.rules, offer, offers.scope);
      if (standing.state !== 'proposed') return { ...offer, ...standing };
      return { ...offer, state: 'armed', existing: referenceTo(arm(draft, offers, offer)) };
    });
    return { ...offers, proposals };
  });
}

/** What a repository's file pulls in has to stay inside `root` too. Only the first file must be readable. */
function readWithImports(start: string, env: Env, root?: string): { texts: Map<string, string>; problems: Problem[] } {
  const texts = new Map<string, string>();
  const problems: Problem[] = [];
  const visit = (file: string, hops: number): void => {
    if (texts.has(file) || problems.some((problem) => problem.file === file)) return;
    let text: string;
    try {
      text = requireText(file, { root, limit: LIMITS.ruleFileBytes });
    } catch (error) {
      if (file === start) throw error;
      problems.push({ file, message: reasonOf(error) });
      return;
    }
    texts.set(file, text);
    const named = hops > 0 ? importsOf(text) : [];
    const paths = named.map((name) =>
      resolve(dirname(file), name.startsWith('~/') ? userHome(env) + name.slice(1) : name),
    );
    for (const path of paths.filter((other) => existsSync(other))) visit(path, hops - 1);
  };
  visit(start, IMPORT_HOPS);
  return { texts, problems };
}

function standingOf(all: Rule[], { rule: text, guards }: Proposal, scope: OwnScope): Pick<Offer, 'state' | 'existing'> {
  const rules = all.filter((rule) => scope === 'project' || rule.scope === 'global');
  // By its text too, since the user may have narrowed or removed the guard.
  const twins = rules.filter(
    (rule) => includesGuards(rule.guards, guards) || (rule.text === text && rule.instinct.guard !== undefined),
  );
  const deciders = {
    enforced: twins.find((rule) => rule.active && rule.guards.length > 0),
    conflict: rivalsOf(rules, meaningOf(text)).find(isInForce),
    retired: twins.find(
      (rule) => rule.instinct.guard === false || (isRetired(rule) && rule.instinct.archived_because !== 'undone'),
    ),
  };
  const state = (['enforced', 'conflict', 'retired'] as const).find((name) => deciders[name]);
  const decider = state && deciders[state];
  return decider ? { state, existing: referenceTo(decider) } : { state: 'proposed' };
}

function arm(draft: Draft, { file, scope, loaded }: Offers, offer: Offer): Rule {
  const { now, session } = draft.context;
  const { rule: text, guards } = offer;
  const summary = `Written in ${offer.file}, line ${offer.line}`;
  const evidence: Evidence = {
    session,
    kind: 'stated',
    summary,
    ts: now.toISOString(),
    key: keyPrefix(file) + hash(text),
  };
  const meaning = meaningOf(text);
  const same = draft.rules
    .filter((rule) => rule.scope === scope && rule.status !== 'archived' && rule.instinct.guard === undefined)
    .find((rule) => compare(meaning, rule.meaning).relation === 'same');
  const fields = { guard: guardField(guards), stated_in: loaded ? offer.file : undefined };
  const instinct = withEvidence(
    enriched(same?.instinct, { text, evidence, source: 'imported', fields }, now),
    evidence,
    now,
  );
  return same ? draft.update(same, instinct) : draft.create(instinct, scope);
}

function keyPrefix(file: string): string {
  return `line:${hash(file)}:`;
}

function referenceTo({ id, text }: Rule): { id: string; rule: string } {
  return { id, rule: text };
}
