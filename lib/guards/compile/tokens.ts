import { codeOf, splitAt } from '../../language/code-spans.ts';
import { LANGUAGE_FILES } from '../../language/file-types.ts';
import { withoutClosing } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import type { ContentGuard } from '../schema.ts';
import { wordsOf } from '../shell/options.ts';
import { readList } from './lists.ts';
import { globsOf, languageOf, sampleOf, TEST_FILES } from './places.ts';

type Token = { token: string; paths?: string; within?: ContentGuard['within']; sample?: string };

const { 'JavaScript and TypeScript': SCRIPTS, TypeScript: TYPESCRIPT, Python: PYTHON, React: REACT } = LANGUAGE_FILES;

/** Tokens that are known by name, with the files in which they mean something. */
const KNOWN: [RegExp, (name: string) => Token][] = [
  [/^(?:explicit )?any$|^: ?any$/i, () => ({ token: 'any', paths: TYPESCRIPT, sample: 'let value: any;' })],
  [/^as (?:any|unknown as)$/, (token) => ({ token, paths: TYPESCRIPT })],
  [/^var$/, (token) => ({ token, paths: SCRIPTS, sample: 'var count = 0;' })],
  [/^enums?$/, () => ({ token: 'enum', paths: TYPESCRIPT, sample: 'enum Size { Small }' })],
  [/^(?:xit|xdescribe|xtest|fdescribe)$/, (name) => ({ token: `${name}(`, paths: SCRIPTS })],
  [/^debugger;?$/, () => ({ token: 'debugger', paths: SCRIPTS })],
  [
    /^console[. ](log|debug|error|warn|info)(?:s|\(\))?$/i,
    (name) => ({
      token: name
        .toLowerCase()
        .replace(' ', '.')
        .replace(/s$|\(\)$/, ''),
      paths: SCRIPTS,
    }),
  ],
  [/^default exports?$|^export default$/i, () => ({ token: 'export default', paths: SCRIPTS })],
  [
    /^(?:\.|it\.|test\.|describe\.)(?:only|skip)(?:\(\))?$/,
    (name) => ({ token: `${name.replace('()', '')}(`, paths: SCRIPTS }),
  ],
  [
    /^(?:\/\/ ?)?@?ts-(?:ignore|nocheck|expect-error)s?$/,
    (name) => ({ token: `@${name.replace(/^[/ @]+|s$/g, '')}`, paths: SCRIPTS, within: 'comments' }),
  ],
  [
    /^(?:\/\/ ?)?(?:eslint-disable[\w-]*|biome-ignore|nolint)$/,
    (name) => ({ token: name.replace(/^[/ ]+/, ''), within: 'comments' }),
  ],
  [
    /^(?:# ?)?(?:noqa|type: ?ignore|pylint: ?disable|pragma: no cover)$/,
    (name) => ({ token: name.replace(/^# ?/, '').replace(/: ?/, ': '), paths: PYTHON, within: 'comments' }),
  ],
  [
    /^(?:\/\/ ?|# ?)?(?:TODO|FIXME|HACK|XXX)s?$/,
    (name) => ({ token: name.replace(/^[/# ]+|s$/g, ''), within: 'comments' }),
  ],
  [
    /^(?:print|eval|exec|breakpoint|alert|var_dump|print_r|dd|panic|printf|require)$/,
    (name) => ({ token: `${name}(` }),
  ],
  [/^\.?(?:unwrap|expect)(?:\(\))?$/, (name) => ({ token: `.${name.replace(/\W/g, '')}(`, paths: '*.rs' })],
  [
    /^(?:e?println|dbg|panic|todo|unimplemented|unreachable)!(?:\(\))?$/,
    (name) => ({ token: name.replace('()', ''), paths: '*.rs' }),
  ],
  [/^unsafe$/, (token) => ({ token, paths: '*.{rs,go}', sample: 'unsafe { run() }' })],
  [/^(?:bare )?except:?$/, () => ({ token: 'except:', paths: PYTHON })],
  [/^(?:wildcard|star) imports?$|^from \w+ import \*$/i, () => ({ token: 'import *', paths: PYTHON })],
  [/^!important$/, (token) => ({ token })],
  [/^(?:puts|byebug|goto|NSLog|innerHTML|dangerouslySetInnerHTML|localStorage)$/, (token) => ({ token })],
  [/^inline styles?$|^(?:inline )?style=\{\{[ .]*(?:\}\})?$/i, () => ({ token: 'style={{', paths: REACT })],
  [/^select \*$/i, () => ({ token: 'SELECT *', within: 'anywhere' })],
];

const LIBRARIES =
  wordsOf(`lodash underscore moment axios jquery ramda dayjs date-fns styled-components redux enzyme chalk dotenv express node-fetch
  requests pandas httpx urllib3 pickle`);

const ADDS =
  /^(?:use|using|add|adding|write|writing|leave|leaving|put|putting|introduce|introducing|call|calling|insert|include|commit|ship|throw in|sprinkle|reach for|resort to|do|import|importing|cast(?:ing)? to|(?:type|silence|suppress|log|debug|fix|skip|focus|disable|hide|ignore|bypass)\w*(?: \w+){0,3} (?:as|with)) /i;
const DETERMINER = /^(?:(?:the|an?|new|more|any(?= (?!type|cast)\S)|raw|stray|bare|plain|typescript(?:'s)?) )+/i;
const NOUN =
  / (?:types?|casts?|statements?|calls?|comments?|keyword|function|method|macros?|blocks?|directives?|annotations?|declarations?|library|package|lines?|clauses?|operator|attributes?|decorators?|hook|pragmas?|assertions?|debugging)$/i;
const SCOPE = / (?:anywhere )?(?:in|to|into|inside|under|within|from) /i;
const SHIPPED_CODE =
  /^(?:the |our )?(?:production|prod|non-test|lib|library|application|app) (?:code|files|paths|crates?)$/i;
const ALL_CODE =
  /^(?:the |our |any |my |your )?(?:new |committed |source )?(?:code|files?|source|commits?)(?: you (?:write|touch|add))?$/i;

/** What the banned code is always for, so that saying it limits nothing. */
const AIM =
  / (?:behind|around|lying around|in$|for (?:logging|debugging|output|logs)|(?:just )?to (?:silence|suppress|hide|shut|get (?:around|past|rid)|work around|debug|log|fix|make)\b.*)/i;
/** A span that is code rather than a word: `current_user`, `new Date`, `!!`, `interface{}`, `#[allow(unused)]`. */
const CODE_LIKE = /^new [A-Z]|[a-z]_[a-z]|::|^@|^<[a-z]+>$|[({[!]/;
/** A flag, a path, a pattern or a sample rather than the very text. */
const NOT_LITERAL = /^[-$/~]|\.{3}|…|\*|__|[<{]\w+[ -]\w+|["'/]|^[\w.]+\([^)]|.{40}/;

/** "Never add console.log in src/", "no `any`". */
export function contentGuard(phrase: string): ContentGuard | undefined {
  const object = phrase.replace(ADDS, '').replace(AIM, '');
  const [named, where] = splitAt(object, SCOPE);
  const scope = where ? scopeOf(where.replace(SCOPE, '')) : {};
  const setting = { verb: ADDS.exec(phrase)?.[0] ?? '', inLanguage: scope?.paths?.[0]?.startsWith('*.') === true };
  const read = (item: string): Token | undefined => tokenOf(item, setting);
  const bySlash = (item: string): string[] => {
    const names = (codeOf(item) ?? item).split('/');
    return names.length > 1 && names.every(read) ? names : [item];
  };
  const tokens = readList(withoutClosing(named), read, bySlash) ?? [];
  const [first] = tokens;
  if (!first || !scope) return undefined;

  const natural = tokens.every(({ paths }) => paths === first.paths) ? first.paths : undefined;
  const paths =
    scope.paths?.map((glob) =>
      natural && glob.endsWith('/') && scope.paths !== TEST_FILES ? `${glob}**/${natural}` : glob,
    ) ??
    (natural && [natural]);
  const within =
    (['anywhere', 'comments'] as const).find((mode) => tokens.some((token) => token.within === mode)) ?? 'code';
  const file = sampleOf(paths ? (paths[0] ?? '') : 'src/', 'example.ts');
  return {
    kind: 'content',
    tokens: tokens.map(({ token }) => token),
    ...(paths && { paths }),
    within,
    ...(scope.except && { except: scope.except }),
    wrong: { file, text: first.sample ?? sampleWith(first, file) },
    right: { file, text: 'run()' },
  };
}

function sampleWith({ token, within }: Token, file: string): string {
  if (within === 'comments') return `${file.endsWith('.py') ? '#' : '//'} ${token}`;
  return token.replace(/^\.(?=only|skip)/, 'test.').replace(/\($/, '()');
}

function scopeOf(where: string): { paths?: string[]; except?: string[] } | undefined {
  if (ALL_CODE.test(where)) return {};
  if (SHIPPED_CODE.test(where)) return { except: [...TEST_FILES, '{scripts,examples,benches}/'] };
  const languages = itemsOf(where).map(languageOf);
  const paths = languages.every((glob) => glob !== undefined) ? languages : globsOf(`in ${where}`);
  return paths && { paths: paths[0] === TEST_FILES[0] ? TEST_FILES : paths };
}

function tokenOf(item: string, { verb, inLanguage }: { verb: string; inLanguage: boolean }): Token | undefined {
  const bare = item
    .replace(DETERMINER, '')
    .replace(NOUN, '')
    .replace(/(?<=`)s$/, '');
  const code = codeOf(bare);
  const name = code ?? bare;
  const known = KNOWN.find(([words]) => words.test(name));
  if (known) return known[1](name);

  const library = name.toLowerCase().replace(/\.js$/, '');
  if (LIBRARIES.includes(library) || (/^import/i.test(verb) && code && /^[\w@./-]+$/.test(code))) {
    return { token: `import ${library}`, within: 'anywhere', sample: `import x from '${library}';` };
  }
  if (/^\.?[a-z_$][\w$.:]*\((?:\.{3})?\)$/i.test(name)) return { token: name.replace(/\(.*/, '(') };
  const isSpelledOut = (code !== undefined || name.startsWith('#[')) && !NOT_LITERAL.test(name);
  if (isSpelledOut && (CODE_LIKE.test(name) || inLanguage)) return { token: name.replace(/(?<=^<\w+)>/, '') };
  const isMember = /^[a-z_]\w+(?:\.[a-z_]\w+)+$/i.test(name) && !globsOf(name)?.length;
  const isIdentifier =
    (verb !== '' || code !== undefined) && /^(?:@[A-Z]\w+|(?!camel)[a-z]{2,}[A-Z][a-z]{2,}\w*)$/.test(name);
  return (isMember && !/\.(?:com|org|io|net|dev)$/.test(name)) || isIdentifier || name === 'process.env'
    ? { token: name }
    : undefined;
}
