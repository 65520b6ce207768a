import { examples, phrases } from './patterns.ts';
import { namesTool } from './tools.ts';
import { PRODUCT_VERBS } from './verbs.ts';

/** What rules for an agent are about. */
const WORK_TOPIC = phrases({
  name: 'work topic',
  pattern: `
    (commit*|push*|merg*|rebas*|branch|branches|git|pr|prs|pull request*|changelog*|changeset*|lint*|test|tests|typecheck)
    (dependenc*|migration*|lockfile*|lock file*|comments|docs|documentation|imports|exports|code|codebase|repo|subagent*)
    (formatter|typechecker|docstring*|type hint*|venv|worktree*|readme|markdown|mocks|hardcod*|logger|env var*); type check*
    (dev server|libraries|variable names|barrel file*); (new|existing|generated) (files|components|packages); backward* compat*
    (run|running) the (build|server|app); (exceptions|business logic|schema|makefile|mcp|design system|version number)
    (drop|reset|wipe) the (database|db); (check|read) the logs; bump the version; use the * (tool|components) $
    (ask*|tell) me; (.md|.json|.yml|.yaml|.toml|.lock|.env|.txt|.sql)`,
  matches: examples(`
    small commits | no pushing | before merging | rebase first | a new branch | old branches | use git | one pr
    small prs | a pull request | the changelog | a changeset | lint first | a test | the tests | typecheck first
    new dependencies | old migrations | the lockfile | the lock file | no comments | the docs | the documentation
    sort imports | named exports | dead code | the codebase | the repo | use subagents | the formatter
    the typechecker | add docstrings | type hints | the venv | a worktree | the readme | in markdown | no mocks
    never hardcode | the logger | env vars | type checking | the dev server | new libraries | variable names
    barrel files | new files | existing components | generated packages | backwards compatibility | run the build
    running the server | run the app | catch exceptions | business logic | the schema | the makefile | use mcp
    the design system | the version number | drop the database | reset the db | wipe the db | check the logs
    read the logs | bump the version | use the edit tool | use the shared components | ask me | tell me | notes.md
    a.json | ci.yml | ci.yaml | a.toml | uv.lock | the .env | a.txt | a.sql`),
  rejects: ['center the title'],
});
/** A flag, a dotfile or a path. */
const FLAG_OR_PATH = /(?:^| )(?:--[a-z]|\.[a-z]|[\w.-]+\/(?:\s|$|\*|[\w-]+[/.]))/;

/** Parts and users of the thing being built. */
const PRODUCT_TOPIC = phrases({
  name: 'product topic',
  pattern: `
    (user|users|guest*|customer*|player*|visitor*|admin|admins|bot|price*|email*|notification*|app|ui|mobile|desktop)
    (button*|page|pages|screen|screens|modal*|dialog*|sidebar|navbar|header|footer|menu*|dropdown|tooltip|toast|banner)
    (icon*|card|cards|row|rows|column*|form|forms|field*|color*|colour*|font*|image*|chart*|click*|hover*)
    (response*|value|values|result|results|timeout|order|orders|invoice*|payment*); <!(pull) (request|requests)
    (should|must|will) [*] (return|show|display|render|redirect)`,
  matches: examples(`
    the user | all users | guests | customers | players | visitors | an admin | for admins | the bot | prices
    emails | notifications | the app | the ui | on mobile | on desktop | buttons | the page | all pages | the screen
    small screens | modals | dialogs | the sidebar | the navbar | the header | the footer | menus | a dropdown
    a tooltip | a toast | a banner | icons | a card | the cards | a row | empty rows | columns | the form | all forms
    fields | colors | colours | fonts | images | charts | on click | on hover | responses | the value | null values
    the result | no results | a timeout | the order | old orders | invoices | payments | a request | bad requests
    should return | must always show | will display | should render | must redirect`),
  rejects: ['a pull request', 'the tests'],
});
/** Only a program does this, whatever it does it to: "comments should be visible". */
const ON_SCREEN = phrases({
  name: 'on screen',
  pattern: 'be (shown|visible|displayed|hidden|rendered|sorted by); ^ [*] (show|display|render) the',
  matches: examples(`
    must be shown | should be visible | be displayed | be hidden | be rendered | be sorted by date
    always show the diff | display the total | render the list`),
  rejects: ['tests should be fast'],
});

/** The lines with which an agent signs its commits. */
export const ATTRIBUTION = phrases({
  name: 'attribution',
  pattern: `
    coauthor*; co author*; generated (with|by) (claude|ai); (claude|ai|your) [code] (signature|footer|trailer|watermark|branding|credit*)
    (claude|yourself|you) as [a|an|the] (author|contributor); mention of (claude|yourself|anthropic|ai); your name ~ (commit*|pr|prs)
    (claude|claude code|ai) attribution; commit ~ attribution; attribution ~ (commit*|pr|claude); (commit|commits) ~ as (claude|yourself)
    (mention*|credit*) (claude|yourself|anthropic) ($|,|anywhere|as); sign* ~ as (claude|yourself)
    (claude|ai|yourself|anthropic) !(.|/) ~ (in|from|to|on) ~ (commit|commits|pr|prs)`,
  matches: examples(`
    no coauthor | co-authored-by | generated with claude | generated by ai | the claude code signature | ai footer
    your trailer | ai watermark | claude branding | ai credits | claude as an author | yourself as a contributor
    you as the author | mention of claude | mention of yourself | mention of anthropic | mention of ai
    your name in commits | your name on the pr | your name on prs | claude attribution | claude code attribution
    ai attribution | commit with attribution | attribution in commits | attribution in a pr | attribution to claude
    commit as claude | commits as yourself | never mention claude | credit yourself anywhere
    mention anthropic as maker | sign off as claude | signing as yourself | claude in commit messages
    ai from commits | yourself to the pr | anthropic on prs`),
  rejects: ['claude.md in the commit', 'the page footer'],
});

/** What people ban once and for all: nobody wants these back for the next task. */
export const HAZARD = phrases({
  name: 'hazard',
  pattern: `
    (--no-verify|--force|push -f|reset --hard|rm -rf|git add -a|git add .); force push*
    (ts-ignore|ts-nocheck|eslint-disable|console.log*|\`any\`|as any|any type|any types); use any $
    (emoji*|emdash*); em dash*; (commit|read|open|cat) [the|my] [\`] .env`,
  matches: examples(`
    use --no-verify | use --force | git push -f | git reset --hard | rm -rf | git add -a | git add . | force pushing
    ts-ignore | ts-nocheck | eslint-disable | console.logs | no \`any\` | cast as any | the any type | any types
    never use any | emojis | emdashes | em dashes | commit the .env | read my .env | open .env | cat \`.env\``),
  rejects: ['use any library'],
});

/** Words with a subject and a verb of their own, unlike a label or the item of a list. */
export const STATEMENT = phrases({
  name: 'statement',
  pattern: `
    (is|are|was|were|isn't|aren't|has|have|had|does|did|doesn't|didn't|will|won't|can|can't|got|gets|keeps|looks|works|fails)
    (broke|went|lost|took|uses|runs|needs|sucks|it's|that's|here's|there's|we're|i'm|you're); ^ (i|we|you|it|that|this|they) *; ^ [*] [*] [*] *ed`,
  matches: examples(`
    ci is red | tests are slow | ci was red | tests were slow | ci isn't up | tests aren't run | ci has it
    tests have it | ci had it | ci does it | ci did it | ci doesn't | ci didn't | ci will | ci won't | ci can
    ci can't | ci got slow | ci gets slow | ci keeps dying | ci looks odd | pnpm works | ci fails | ci broke
    ci went down | ci lost it | ci took ages | ci uses it | ci runs it | ci needs it | npm sucks | it's slow
    that's slow | here's why | there's one | we're done | i'm done | you're done | i know | we know | you know
    it hangs | that hangs | this hangs | they hang | ci crashed`),
  rejects: ['the lock file'],
});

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
