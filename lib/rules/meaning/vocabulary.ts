/** Wordings of one thing. Only those that no developer would tell apart in a rule: a loose entry merges two rules. */
export const SYNONYMS: Record<string, string> = {
  edit: `modify, change, touch, alter, write to, make changes, make any changes, make edits, mess with, tamper with,
    modification`,
  delete: 'remove, erase, get rid of, deletion, removal',
  ask: `permission, approval, approve, consent, confirmation, check with me, check in with me, confirm with me, tell you,
    told, say so, say-so, instructed, i request, my go-ahead, my ok`,
  manually: 'by hand',
  direct: 'directly, straight',
  lockfile: 'lock file',
  'file name': 'filename',
  reply: 'answer, respond',
  short: 'brief, concise, terse, succinct, briefly, concisely',
  commit: 'make commits, check in to git',
  pr: 'prs, pull request, pull-request, merge request',
  'force push': 'force-push, force-pushing, force-pushes, push --force, push -f, push with --force',
  'co-author': `coauthor, co author, co-authors, co-authored, co-authored-by, coauthored, coauthored-by, co authored by,
    co-authored by, co-author-by, co-authorship, co-authoring`,
  'cherry-pick': 'cherry pick',
  'rm -rf': 'rm -fr, rm -r -f',
  'console.log': 'console.logs, console log',
  '@ts-ignore': 'ts-ignore',
  dependency: 'dep, third-party package, third-party library',
  doc: 'documentation',
  markdown: 'md',
  readme: 'readme.md',
  changelog: 'changelog.md',
  config: 'configuration',
  database: 'db',
  production: 'prod',
  repo: 'repository',
  folder: 'directory, dir',
  message: 'msg',
  'env-var': 'env var, environment variable, env variable, env-vars',
  test: 'test suite',
  e2e: 'end-to-end, end to end',
  lint: 'linter',
  format: 'formatter',
  typecheck: 'type check, type-check, type-checking, type checker, typechecker',
  indent: 'indentation',
  'type-hint': 'type hint, type annotation, type-hints',
  hardcode: 'hard code, hard-code, hard-coded, hard-coding',
  subagent: 'sub-agent, sub-agents, sub agent',
  'em-dash': 'em dash, emdash, em-dashes',
  semicolon: 'semi-colon, semi-colons',
  'single-quote': 'single quote, single-quotes, single-quoted',
  'double-quote': 'double quote, double-quotes, double-quoted',
  'named-export': 'named export',
  'default-export': 'default export, export default',
  '2-space': '2 space, two space, two-space, 2-spaces',
  '4-space': '4 space, four space, four-space, 4-spaces',
  camelcase: 'camel case, camel-case',
  pascalcase: 'pascal case, pascal-case',
  snake_case: 'snake case, snake-case',
  'kebab-case': 'kebab case',
  'us-english': 'us english, american english, american spelling, us spelling',
  'uk-english': 'uk english, british english, british spelling, uk spelling',
  typescript: 'ts',
  javascript: 'js',
  postgres: 'postgresql',
  pip: 'pip3',
};

/** Nouns that a rule may add or leave out ("the .env file"), but not exchange ("delete files", "delete code"). */
export const GENERIC =
  'file folder code line statement command call tool library keyword flag cli mood manually direct';

/** Styles that exclude each other, and the words for the job that they do. */
export const RIVAL_STYLES: { choices: string; job: string }[] = [
  { choices: 'tab space', job: 'indent' },
  { choices: 'tab 2-space 4-space', job: 'indent' },
  { choices: 'single-quote double-quote', job: 'string' },
  { choices: 'named-export default-export', job: '' },
  { choices: 'camelcase pascalcase snake_case kebab-case', job: 'name' },
  { choices: 'english german french spanish portuguese italian polish russian chinese japanese korean', job: '' },
  { choices: 'us-english uk-english', job: '' },
];

/** Words that go without saying next to the first ones. */
export const IMPLIED: Record<string, string> = {
  'co-author': 'commit message git trailer footer tag attribution claude yourself',
  'commit push rebase stash amend branch worktree': 'git',
  'main master': 'branch',
  pr: 'open raise submit',
  any: 'type typescript',
  '@ts-ignore': 'comment typescript',
  'eslint oxlint flake8 pylint': 'lint',
  'prettier dprint gofmt rustfmt': 'format',
};

/** What one obviously does instead. */
export const REMEDIES: Record<string, string> = { 'main master': 'branch feature new separate work commit push first' };
