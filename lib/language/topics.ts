import { phrases } from './patterns.ts';
import { namesTool } from './tools.ts';

const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Verbs that usually give the next job, so they end a rule: "never use sleep, fix the test". */
export const TASK_VERBS = wordSet(`
  fix continue proceed try retry redo revert undo remove delete implement finish resume look find explain show
  investigate debug refactor rename move summarize summarise review build see help give start get go carry`);

/** Verbs for what a program does. "Always show the sidebar" describes the product, not the agent. */
const PRODUCT_VERBS = wordSet(`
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

const VERB_SHAPE = /^(?:\w{3,}(?:ize|ify)|(?:re|auto|hand)-\w+(?<!ed|ing|s))$/;

/** What rules for an agent are about. */
const WORK_TOPIC = phrases(`
  (commit*|push*|merg*|rebas*|branch|branches|git|pr|prs|pull request*|changelog*|changeset*|lint*|test|tests|typecheck)
  (dependenc*|migration*|lockfile*|lock file*|comments|docs|documentation|imports|exports|code|codebase|repo|subagent*)
  (formatter|typechecker|docstring*|type hint*|venv|worktree*|readme|markdown|mocks|hardcod*|logger|env var*); type check*
  (dev server|libraries|variable names|barrel file*); (new|existing|generated) (files|components|packages); backward* compat*
  (run|running) the (build|server|app); (exceptions|business logic|schema|makefile|mcp|design system|version number)
  (drop|reset|wipe) the (database|db); (check|read) the logs; bump the version; use the * (tool|components) $
  (ask*|tell) me; (.md|.json|.yml|.yaml|.toml|.lock|.env|.txt|.sql)`);
/** A flag, a dotfile or a path. */
const FLAG_OR_PATH = /(?:^| )(?:--[a-z]|\.[a-z]|[\w.-]+\/(?:\s|$|\*|[\w-]+[/.]))/;

/** Parts and users of the thing being built. */
const PRODUCT_TOPIC = phrases(`
  (user|users|guest*|customer*|player*|visitor*|admin|admins|bot|price*|email*|notification*|app|ui|mobile|desktop)
  (button*|page|pages|screen|screens|modal*|dialog*|sidebar|navbar|header|footer|menu*|dropdown|tooltip|toast|banner)
  (icon*|card|cards|row|rows|column*|form|forms|field*|color*|colour*|font*|image*|chart*|click*|hover*)
  (response*|value|values|result|results|timeout|order|orders|invoice*|payment*); <!(pull) (request|requests)
  (should|must|will) [*] (return|show|display|render|redirect)`);
/** Only a program does this, whatever it does it to: "comments should be visible". */
const ON_SCREEN = phrases('be (shown|visible|displayed|hidden|rendered|sorted by); ^ [*] (show|display|render) the');

/** The lines with which an agent signs its commits. */
export const ATTRIBUTION = phrases(`
  coauthor*; co author*; generated (with|by) (claude|ai); (claude|ai|your) [code] (signature|footer|trailer|watermark|branding|credit*)
  (claude|yourself|you) as [a|an|the] (author|contributor); mention of (claude|yourself|anthropic|ai); your name ~ (commit*|pr|prs)
  (claude|claude code|ai) attribution; commit ~ attribution; attribution ~ (commit*|pr|claude); (commit|commits) ~ as (claude|yourself)
  (mention*|credit*) (claude|yourself|anthropic) ($|,|anywhere|as); sign* ~ as (claude|yourself)
  (claude|ai|yourself|anthropic) !(.|/) ~ (in|from|to|on) ~ (commit|commits|pr|prs)`);

/** What people ban once and for all: nobody wants these back for the next task. */
export const HAZARD = phrases(`
  (--no-verify|--force|push -f|reset --hard|rm -rf|git add -a|git add .); force push*
  (ts-ignore|ts-nocheck|eslint-disable|console.log*|\`any\`|as any|any type|any types); use any $
  (emoji*|emdash*); em dash*; (commit|read|open|cat) [the|my] [\`] .env`);

/** Words with a subject and a verb of their own, unlike a label or the item of a list. */
export const STATEMENT = phrases(`
  (is|are|was|were|isn't|aren't|has|have|had|does|did|doesn't|didn't|will|won't|can|can't|got|gets|keeps|looks|works|fails)
  (broke|went|lost|took|uses|runs|needs|sucks|it's|that's|here's|there's|we're|i'm|you're); ^ (i|we|you|it|that|this|they) *; ^ [*] [*] [*] *ed`);

export type Topic = 'work' | 'product' | 'unknown';

/** Whether words are about how the agent works or about the thing being built. `text` has its quotations left in. */
export function topicOf(plain: string, text: string, verb = ''): Topic {
  if (ON_SCREEN.test(plain)) return 'product';
  const [productNoun, productVerb] = [PRODUCT_TOPIC.test(plain), PRODUCT_VERBS.has(verb)];
  if (WORK_TOPIC.test(plain) || FLAG_OR_PATH.test(plain) || namesTool(text) || ATTRIBUTION.test(text.toLowerCase())) {
    return productNoun && productVerb && !ATTRIBUTION.test(plain) ? 'product' : 'work';
  }
  if (productNoun || productVerb) return 'product';
  return plain.includes('`') ? 'work' : 'unknown';
}

/** A program's verb with a product's noun: "show the sidebar". */
export function isProductBehaviour({ plain, verb }: { plain: string; verb: string }): boolean {
  return PRODUCT_VERBS.has(verb) && PRODUCT_TOPIC.test(plain);
}

export function isVerb(word: string): boolean {
  return WORK_VERBS.has(word) || TASK_VERBS.has(word) || PRODUCT_VERBS.has(word) || VERB_SHAPE.test(word);
}

/** The base form of a known verb's -ing form. */
export function baseOf(gerund: string): string | undefined {
  if (!gerund.endsWith('ing')) return undefined;
  const stem = gerund.slice(0, -3);
  return [stem, `${stem}e`, stem.slice(0, -1)].find(isVerb);
}
