import { regex } from './patterns.ts';

const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Verbs that usually give the next job, so they end a rule: "never use sleep, fix the test". */
export const TASK_VERBS = wordSet(`
  fix continue proceed try retry redo revert undo remove delete implement finish resume look find explain show
  investigate debug refactor rename move summarize summarise review build see help give start get go carry`);

/** Verbs for what a program does. "Always show the sidebar" describes the product, not the agent. */
export const PRODUCT_VERBS = wordSet(`
  show display hide render return redirect exit send fetch load reload refresh sort allow accept reject retry store
  save cache emit trigger fire scroll animate center centre align highlight enable disable set reset clear select
  fill draw play reveal expose charge block close fall fallback default round go be stay appear exceed pick drop`);

/** Verbs for the agent's work. A word outside the three lists is no order: "never mind", "always fails". */
const WORK_VERBS = wordSet(`
  use run rerun execute invoke call launch commit push pull merge rebase squash amend stage stash checkout branch tag
  force force-push sign coauthor co-author cherry-pick clone bump release publish deploy ship install uninstall upgrade downgrade pin
  add put place keep leave write rewrite overwrite edit modify change alter touch update create make generate
  regenerate open read cat grep search access print log echo paste copy duplicate include exclude mention credit
  attribute reference link cite list import export declare define name prefix suffix format indent wrap quote escape
  type annotate cast comment document describe test lint check typecheck verify validate confirm ensure double-check
  mock stub fake skip ignore bypass suppress silence swallow catch throw raise handle override hardcode hard-code
  inline extract split group organize organise structure nest mutate introduce pass follow apply stick prefer favor
  favour avoid choose rely depend assume guess invent ask tell say answer reply respond speak talk report notify
  apologize apologise suggest propose offer present provide plan think wait stop pause work do have let take treat
  consider consult compile restart kill clean wipe migrate sync activate source prepend append end begin share
  disclose leak track record note mark label assign switch replace convert specify spell capitalize capitalise
  delegate spawn submit post upload download attach insert reuse respect claim lie bother mess forget reformat
  double sanitize sanitise prioritize prioritise truncate await base target output address resolve connect query rebuild sudo cd ssh`);

const VERB_SHAPE = regex({
  name: 'shape of a verb',
  pattern: /^(?:\w{3,}(?:ize|ify)|(?:re|auto|hand)-\w+(?<!ed|ing|s))$/,
  matches: ['normalize', 'simplify', 're-run', 'auto-format', 'hand-edit'],
  rejects: ['auto-generated', 're-running', 'size'],
});

export function isVerb(word: string): boolean {
  return WORK_VERBS.has(word) || TASK_VERBS.has(word) || PRODUCT_VERBS.has(word) || VERB_SHAPE.test(word);
}

/** The base form of a known verb's -ing form. */
export function baseOf(gerund: string): string | undefined {
  if (!gerund.endsWith('ing')) return undefined;
  const stem = gerund.slice(0, -3);
  return [stem, `${stem}e`, stem.slice(0, -1)].find(isVerb);
}
