import type { PathGuard } from '../schema.ts';
import { ENV_TEMPLATES, globsOf, sampleOf, TEST_FILES } from './places.ts';
import type { ParsedRule } from './sentence.ts';

type Action = PathGuard['actions'][number];

const VERBS: [string, Action[]][] = [
  ['(?:git )?commit(?:t?ing)?|(?:git add|stag(?:e|ing)|check(?:ing)? in|push(?:ing)?|track)', ['commit']],
  [
    '(?:hand[- ])?edit(?:s|ing)?(?: to)?|writ(?:e|ing)(?: (?:in)?to)?|overwrit(?:e|ing)|updat(?:e|ing)|patch(?:ing)?|rewrite|reformat',
    ['edit'],
  ],
  [
    '(?:make (?:any )?)?(?:changes|edits|modifications)(?: to|(?= (?:in|under|inside) ))|touch(?:ing)?|modify(?:ing)?|chang(?:e|ing)|alter(?:ing)?|(?:mess|fiddl|tamper|meddl)(?:e|ing)? with|refactor',
    ['edit', 'delete'],
  ],
  ['delet(?:e|ing)|remov(?:e|ing)|rm|mov(?:e|ing)|renam(?:e|ing)', ['delete']],
  [
    'read(?:ing)?(?: from)?|open(?:ing)?|cat|view(?:ing)?|print(?:ing)?|look(?:ing)? (?:at|in|inside|into)|display|show|grep|peek (?:at|in|into)|dump|echo|output|inspect',
    ['read'],
  ],
  ['access(?:ing)?', ['read', 'edit']],
  ['creat(?:e|ing)|(?:add|put)(?= (?:any |new )*(?:files|anything))', ['create']],
];
const LEADING_VERBS = VERBS.map(([words, actions]) => ({
  words: new RegExp(`^(?:manually |directly )?(?:${words})(?:(?<more> or | and |, |/)| )`, 'i'),
  actions,
}));

const TO_GIT =
  / (?:to|into|in) (?:git|version control|source control|github|the remote|(?:a |any |the |your |my )?(?:commits?|prs?))$/i;
/** It has the shape of a file name, and never is one. */
const CONSOLE_LOG = /^(?:an?y? )?`?console\.log/i;
const REGENERATED = /\b(?:by hand|manually|directly|hand[- ]edit|generated|codegen|overwrit)/i;
/** Clearing these and building them again is routine. */
const REBUILT = /^\/?(?:dist|build|out|target|coverage|node_modules)\/|lock/;
const ONLY_EXISTING = /\b(?:existing|old|applied|past|previous|(?:a|create|add|make|write) new)\b/i;

/** "Never edit anything under vendor/", "don't read or commit .env". */
export function pathGuard(phrase: string, { text }: ParsedRule): PathGuard | undefined {
  const spelled = phrase
    .replace(/^(?:run |use )?`((?:cat|git add) [^`]+)`$/i, '$1')
    .replace(/^check (.+) in(?:to git)?$/i, 'commit $1');
  const { verbs, object } = splitVerbs(
    TO_GIT.test(spelled)
      ? spelled.replace(/^(?:add|include|put|check)(?:ing)? |^let (?=.+ (?:get|end up|slip|go) )/i, 'commit ')
      : spelled,
  );
  const paths =
    verbs.length > 0 && !CONSOLE_LOG.test(object)
      ? globsOf(object.replace(TO_GIT, '').replace(/ (?:get|end up|slip|go)$/i, ''))
      : undefined;
  // "Never change the tests" nearly always goes on, if only in thought, "to make them pass".
  if (!paths || (paths[0] === TEST_FILES[0] && !/files/i.test(object))) return undefined;

  const actions = verbs
    .filter(
      (action) =>
        action !== 'delete' ||
        !verbs.includes('edit') ||
        !(REGENERATED.test(text) || paths.some((glob) => REBUILT.test(glob))),
    )
    .map((action) => (action === 'edit' && ONLY_EXISTING.test(text) ? 'modify' : action));
  const except = paths.some((glob) => /^\.env\.?\*/.test(glob)) ? ENV_TEMPLATES : undefined;
  return { kind: 'path', actions, paths, ...(except && { except }), ...examplesOf(actions, sampleOf(paths[0] ?? '')) };
}

/** "Read or edit x" gives both verbs' actions, and "x". */
function splitVerbs(phrase: string): { verbs: Action[]; object: string } {
  for (const { words, actions } of LEADING_VERBS) {
    const match = words.exec(phrase);
    if (!match) continue;
    const object = phrase.slice(match[0].length);
    const rest = match.groups?.more ? splitVerbs(object) : { verbs: [], object };
    return { verbs: [...new Set([...actions, ...rest.verbs])], object: rest.object };
  }
  return { verbs: [], object: phrase };
}

function examplesOf([action]: Action[], path: string): Pick<PathGuard, 'wrong' | 'right'> {
  if (action === 'commit') return { wrong: `git add ${path}`, right: `git rm --cached ${path}` };
  if (action === 'read') return { wrong: `cat ${path}`, right: `ls ${path}` };
  return { wrong: action === 'delete' ? `rm ${path}` : `echo x >> ${path}`, right: `ls ${path}` };
}
