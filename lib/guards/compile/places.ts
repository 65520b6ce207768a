import { codeOf } from '../../language/code-spans.ts';
import { filesOf, hasKnownExtension } from '../../language/file-types.ts';
import { readList } from './lists.ts';

const LOCK_FILES = ['package-lock.json', 'pnpm-lock.yaml', '*.lock', 'bun.lockb', 'go.sum'];
export const TEST_FILES = ['*.{test,spec}.*', '*_test.*', 'test_*.py', '{test,tests,__tests__,spec,e2e}/'];
export const ENV_TEMPLATES = ['.env*.{example,sample,template,dist}'];

/** Files that people name by kind. */
const KINDS: [RegExp, string[]][] = [
  [/^`?\.?env`? files$/i, ['.env', '.env.*']],
  [/^env file$/i, ['.env']],
  [/^lock ?files?$/i, LOCK_FILES],
  [/^(?:db |database )?migrations?(?: files?)?$/i, ['migrations/', 'db/migrate/']],
  [/^(?:unit )?tests?(?: files| code)?$/i, TEST_FILES],
  [/^(?:github )?(?:actions? )?workflows?(?: files)?$/i, ['.github/workflows/']],
  [/^changelog(?: file)?$/i, ['changelog.md']],
  [/^readme(?: file)?$/i, ['readme.md']],
  [/^package-lock$/i, ['package-lock.json']],
  [/^tsconfig$/i, ['tsconfig.json']],
  [/^snapshots?(?: files)?$/i, ['__snapshots__/', '*.snap']],
];

const DETERMINER =
  /^(?:(?:any|all|the|my|our|your|an?|of|those|these|existing|old|applied|past|previous|new|generated|vendored|auto-?generated|local|personal|real|root|top-level|contents?) )+/i;
const CONTENTS =
  /^(?:(?:anything|everything|files?|code|stuff|things|something)(?: else)? )?(?:that'?s |that is |that lives )?(?:in|under|underneath|beneath|inside(?: of)?|within|below|from|into|(?:changes |edits )?to) /i;
/** Things that fill the folder they are in. "The version in package.json" is only a part of its file. */
const WHOLLY_IN =
  /^(?:(?:migration|snapshot|fixture|golden|translation|locale|proto|stub|binding|asset|cert|key|secret|dump|log|schema|script|doc)s?(?: files)?|(?:generated|vendored|compiled|built|translated|config|source|legacy|test) \w+) (?:in|under|inside) (.+)/i;
/** "The k8s/prod manifests". */
const FILLED_WITH =
  /^(\S+\/\S*) (?:manifests|configs?|scripts|modules?|package|code|stuff|sources|snapshots|fixtures|migrations|files)$/i;
const BY_ENDING =
  /^(?:files?|anything) (?:that )?(?:end(?:s|ing)? (?:in|with)|with the extension) `?\*?([._][\w.]+)`?$/i;
const BARE_NAMES =
  /^(?:Dockerfile|Makefile|Gemfile|Procfile|Jenkinsfile|Justfile|Podfile|Pipfile|Rakefile|Vagrantfile|Caddyfile|Brewfile|CODEOWNERS|LICENSE|id_rsa|id_ed25519)$/i;
const HOME_FILES = /^\.(?:(?:zsh|bash|vim|net)rc|(?:bash_|z)?profile|gitconfig|ssh\/?|aws\/?)$/;
const USUAL_FOLDERS =
  /^(?:node_modules|vendor|dist|build|src|lib|target|coverage|third[_-]party|__\w+__|\.?venv|Pods)$/;
/** Folders where the sentence speaks of what is in them: "anything under legacy". */
const FOLDERS_BY_CONTEXT =
  /^(?:legacy|generated|gen|docs|public|infra|secrets|fixtures|scratch|tmp|archive|scripts|assets|locales|server|backend|frontend)$/;
/** Shows that words joined by a slash are folders. */
const PATH_LIKE =
  /^(?:src|lib|apps?|packages|config|docs|db|infra|public|tests?|internal|pkg|prisma|api|data|assets|static|web|proto)\/|\/(?:gen|generated|migrations|vendor|dist|build)$|\/.*\/|[_.]/;
const NOT_FOLDERS =
  /^(?:root|this|that|same|current|parent|home|project|wrong|working|main|other|another|top|output|source|repo|workspace|generated?|tree|structure|layout|names?)$/i;

/** The globs for "anything under vendor/ or the .env file". Nothing unless every item names files. */
export function globsOf(list: string): string[] | undefined {
  const plural = /\b(?:folders|directories|dirs)$/i.test(list) ? ' folder' : '';
  const globs = readList(
    list,
    (item) => globsOfItem(item.replace(/ (?:folders|directories|dirs)$/i, '') + plural),
    filesIn,
  );
  return globs && [...new Set(globs.flat())];
}

/** No file is inside another, so the slash of "package.json/package-lock.json" means "or". */
function filesIn(item: string): string[] {
  const names = (codeOf(item) ?? item).split('/');
  const isFile = (name: string): boolean =>
    /^\.env\b/.test(name) ||
    BARE_NAMES.test(name) ||
    (/^\w/.test(name) && hasKnownExtension(name) && !/\.js$/.test(name));
  return names.length > 1 && names.every(isFile) ? names : [item];
}

/** The glob for "python code" or "ts files". */
export function languageOf(phrase: string): string | undefined {
  const name = phrase
    .toLowerCase()
    .replace(DETERMINER, '')
    .replace(/ (?:files?|code|codebase|sources?|modules?|components?|scripts?|side)$/, '')
    .replace(/^\./, '');
  return filesOf(name);
}

/** A path that the glob matches, for the guard's examples. */
export function sampleOf(glob: string, fileName = 'example.txt'): string {
  const path = glob
    .replace(/\{([^,{}]*)[^{}]*\}/g, '$1')
    .replace(/\/\*\*$/, '/')
    .replace(/\*\*\//g, '')
    .replace(/\*+/g, 'example')
    .replace(/^\//, '');
  return path.endsWith('/') ? path + fileName : path;
}

function globsOfItem(item: string): string[] | undefined {
  const inner = item.replace(DETERMINER, '');
  const isInside = CONTENTS.test(inner);
  const phrase = inner.replace(CONTENTS, '').replace(DETERMINER, '');
  const filled = FILLED_WITH.exec(phrase)?.[1];
  if (filled) return globsOfItem(`in ${filled}`);
  const place = (WHOLLY_IN.exec(inner) ?? WHOLLY_IN.exec(item.replace(/^(?:the|any|our) /i, '')))?.[1];
  if (place) return globsOfItem(`in ${place}`);
  const ending = BY_ENDING.exec(phrase)?.[1];
  if (ending) return [`*${ending}`];
  const kind = KINDS.find(([words]) => words.test(phrase))?.[1];
  if (kind) return kind;

  const [, before, name = '', after] =
    /^(?:(file|folder|directory) )?(`[^`]+`|\S+)(?: (files?|folder|dir|directory|tree))?$/i.exec(phrase) ?? [];
  const noun = (before ?? after ?? '').toLowerCase();
  const code = codeOf(name);
  const path = (code ?? name)
    .replaceAll('\\', '/')
    .replace(/^@(?=.*[./])/, '')
    .replace(/^\.\//, '/');
  if (!/^[\p{L}\d_~./*{}[\],@+-]+$/u.test(path) || !/[\p{L}\d]/u.test(path) || path.includes('..')) return undefined;

  if (HOME_FILES.test(path)) return [`~/${path}`, path];
  if (/^\.\w+(?:\.\w+)?$/.test(path) && !path.startsWith('.env') && noun === 'files' && !/^\.DS_/i.test(path))
    return [`*${path}`];
  if (/\/$|\*/.test(path) || hasKnownExtension(path) || BARE_NAMES.test(path) || /^[.~/]/.test(path)) return [path];
  if (noun.startsWith('file')) return /^[A-Z_]{3,}$/.test(path) && noun === 'file' ? [`${path}{,.md,.txt}`] : undefined;
  // Without backticks, "and/or" and "input/output" are no paths.
  const hasSlash = path.includes('/') && (code !== undefined || isInside || PATH_LIKE.test(path));
  const isFolder =
    noun !== ''
      ? code !== undefined || !NOT_FOLDERS.test(path) || path === 'generated'
      : USUAL_FOLDERS.test(path) ||
        (isInside && (code !== undefined || (FOLDERS_BY_CONTEXT.test(path) && !/\b(?:the|our) \S+$/i.test(item))));
  return hasSlash || isFolder ? [`${path}/`] : undefined;
}
