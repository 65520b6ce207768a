import { LANGUAGE_FILES } from '../../language/file-types.ts';
import { regex } from '../../language/patterns.ts';
import type { Test } from '../schema.ts';

/** With `isSyntax`, the token names a class of the `code` fact. */
export type Token = { token: string; paths?: string; within?: Test['in']; sample?: string; isSyntax?: true };

const { 'JavaScript and TypeScript': SCRIPTS, TypeScript: TYPESCRIPT, Python: PYTHON, React: REACT } = LANGUAGE_FILES;

/** Tokens that are known by name, with the files in which they mean something. */
export const KNOWN: [RegExp, (name: string) => Token][] = [
  [
    regex({
      name: 'the type any',
      pattern: /^(?:explicit )?any$|^: ?any$/i,
      matches: ['explicit any', ': any'],
      rejects: ['anything'],
    }),
    () => ({ token: 'any', paths: TYPESCRIPT, sample: 'let value: any;' }),
  ],
  [
    regex({
      name: 'a cast past the type checker',
      pattern: /^as (?:any|unknown as)$/,
      matches: ['as any', 'as unknown as'],
      rejects: ['as const'],
    }),
    (token) => ({ token, paths: TYPESCRIPT }),
  ],
  [/^var$/, (token) => ({ token, paths: SCRIPTS, sample: 'var count = 0;' })],
  [/^enums?$/, () => ({ token: 'enum', paths: TYPESCRIPT, sample: 'enum Size { Small }' })],
  [
    regex({
      name: 'a skipped or focused test',
      pattern: /^(?:xit|xdescribe|xtest|fdescribe)$/,
      matches: ['xit', 'xdescribe', 'xtest', 'fdescribe'],
      rejects: ['it'],
    }),
    (name) => ({ token: `${name}(`, paths: SCRIPTS }),
  ],
  [/^debugger;?$/, () => ({ token: 'debugger', paths: SCRIPTS })],
  [
    regex({
      name: 'a console call',
      pattern: /^console[. ](log|debug|error|warn|info)(?:s|\(\))?$/i,
      matches: ['console.log()', 'console.debug', 'console.error', 'console.warn', 'console info', 'console logs'],
      rejects: ['console'],
    }),
    (name) => ({
      token: name
        .toLowerCase()
        .replace(' ', '.')
        .replace(/s$|\(\)$/, ''),
      paths: SCRIPTS,
    }),
  ],
  [
    regex({
      name: 'a default export',
      pattern: /^default exports?$|^export default$/i,
      matches: ['default exports', 'export default'],
      rejects: ['named exports'],
    }),
    () => ({ token: '<default-export>', paths: SCRIPTS, sample: 'export default run;', isSyntax: true }),
  ],
  [
    regex({
      name: 'a type cast',
      pattern: /^as$|^type (?:assertion|cast)s?$/,
      matches: ['as', 'type assertions', 'type cast'],
      rejects: ['type'],
    }),
    () => ({ token: '<as-cast>', paths: TYPESCRIPT, sample: 'const user = value as User;', isSyntax: true }),
  ],
  [/^non-?null$/i, () => ({ token: '<non-null>', paths: TYPESCRIPT, sample: 'run(user!.name);', isSyntax: true })],
  [
    /^empty `?catch(?:es)?`?$/i,
    () => ({ token: '<empty-catch>', paths: SCRIPTS, sample: 'try { run(); } catch {}', isSyntax: true }),
  ],
  [
    regex({
      name: '.only or .skip on a test',
      pattern: /^(?:\.|it\.|test\.|describe\.)(?:only|skip)(?:\(\))?$/,
      matches: ['.only', 'it.skip', 'test.only()', 'describe.skip'],
      rejects: ['only'],
    }),
    (name) => ({ token: `${name.replace('()', '')}(`, paths: SCRIPTS }),
  ],
  [
    regex({
      name: 'a comment that silences TypeScript',
      pattern: /^(?:\/\/ ?)?@?ts-(?:ignore|nocheck|expect-error)s?$/,
      matches: ['// @ts-ignore', 'ts-nocheck', '@ts-expect-error'],
      rejects: ['ts-node'],
    }),
    (name) => ({ token: `@${name.replace(/^[/ @]+|s$/g, '')}`, paths: SCRIPTS, within: 'comments' }),
  ],
  [
    regex({
      name: 'a comment that silences a linter',
      pattern: /^(?:\/\/ ?)?(?:eslint-disable[\w-]*|biome-ignore|nolint)$/,
      matches: ['// eslint-disable-next-line', 'biome-ignore', 'nolint'],
      rejects: ['eslint'],
    }),
    (name) => ({ token: name.replace(/^[/ ]+/, ''), within: 'comments' }),
  ],
  [
    regex({
      name: 'a comment that silences a Python checker',
      pattern: /^(?:# ?)?(?:noqa|type: ?ignore|pylint: ?disable|pragma: no cover)$/,
      matches: ['# noqa', 'type: ignore', 'pylint: disable', 'pragma: no cover'],
      rejects: ['pylint'],
    }),
    (name) => ({ token: name.replace(/^# ?/, '').replace(/: ?/, ': '), paths: PYTHON, within: 'comments' }),
  ],
  [
    regex({
      name: 'a note of work left undone',
      pattern: /^(?:\/\/ ?|# ?)?(?:TODO|FIXME|HACK|XXX)s?$/,
      matches: ['// TODO', 'FIXMEs', 'HACK', 'XXX'],
      rejects: ['todo list'],
    }),
    (name) => ({ token: name.replace(/^[/# ]+|s$/g, ''), within: 'comments' }),
  ],
  [
    regex({
      name: 'a function that is banned by its bare name',
      pattern: /^(?:print|eval|exec|breakpoint|alert|var_dump|print_r|dd|panic|printf|require|hasattr|getattr)$/,
      matches: [
        ...['print', 'eval', 'exec', 'breakpoint', 'alert', 'var_dump', 'print_r', 'dd', 'panic', 'printf', 'require'],
      ],
      rejects: ['map'],
    }),
    (name) => ({ token: `${name}(` }),
  ],
  [
    regex({
      name: 'a Rust call that panics',
      pattern: /^\.?(?:unwrap|expect)(?:\(\))?$/,
      matches: ['.unwrap()', 'expect'],
      rejects: ['unwrap_or'],
    }),
    (name) => ({ token: `.${name.replace(/\W/g, '')}(`, paths: '*.rs' }),
  ],
  [
    regex({
      name: 'a Rust macro',
      pattern: /^(?:e?println|dbg|panic|todo|unimplemented|unreachable)!(?:\(\))?$/,
      matches: ['println!', 'dbg!()', 'panic!', 'todo!', 'unimplemented!', 'unreachable!'],
      rejects: ['todo'],
    }),
    (name) => ({ token: name.replace('()', ''), paths: '*.rs' }),
  ],
  [/^unsafe$/, (token) => ({ token, paths: '*.{rs,go}', sample: 'unsafe { run() }' })],
  [/^(?:bare )?except:?$/, () => ({ token: 'except:', paths: PYTHON })],
  [
    regex({
      name: 'a wildcard import',
      pattern: /^(?:wildcard|star) imports?$|^from \w+ import \*$/i,
      matches: ['wildcard imports', 'star imports', 'from x import *'],
      rejects: ['imports'],
    }),
    () => ({ token: 'import *', paths: PYTHON }),
  ],
  [/^!important$/, (token) => ({ token })],
  [
    regex({
      name: 'a word that is code wherever it stands',
      pattern: /^(?:puts|byebug|goto|NSLog|innerHTML|dangerouslySetInnerHTML|localStorage)$/,
      matches: ['puts', 'byebug', 'goto', 'NSLog', 'innerHTML', 'dangerouslySetInnerHTML', 'localStorage'],
      rejects: ['put'],
    }),
    (token) => ({ token }),
  ],
  [
    regex({
      name: 'an inline style',
      pattern: /^inline styles?$|^(?:inline )?style=\{\{[ .]*(?:\}\})?$/i,
      matches: ['inline styles', 'style={{ }}'],
      rejects: ['styles'],
    }),
    () => ({ token: 'style={{', paths: REACT }),
  ],
  [/^select \*$/i, () => ({ token: 'SELECT *', within: 'anywhere' })],
];
