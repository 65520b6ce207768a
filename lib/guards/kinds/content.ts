import { LIMITS } from '../../rules/limits.ts';
import type { Activity } from '../activity.ts';
import { DOCUMENTATION, matchesGlobs } from '../globs.ts';
import { inRepository, shownPath } from '../paths.ts';
import { escapeRegex, matchesOf } from '../regex.ts';
import type { ContentGuard } from '../released-schema.ts';
import type { Touch } from '../shell/files.ts';
import { lookUp } from '../shell/options.ts';
import type { Situation } from '../situation.ts';
import { visibleSource } from './source.ts';
import type { Breach, Verdict } from './verdict.ts';

const ENDS_A_TYPE = String.raw`\b(?= {0,3}(?:[,;)=>[\]|&{}]|as\b|\r?$))`;
const TEST_CALL = String.raw`\b(?:it|test|describe|context|suite|specify)(?:\.\w+)?`;

/** Keywords that are also English words or property names count only where the language gives them their meaning. */
const KEYWORDS: Record<string, string> = {
  any: String.raw`(?<=(?:[:<,|&=[>]|\bas|\bextends|\bkeyof) {0,3})\bany${ENDS_A_TYPE}(?<!^import .{0,200})`,
  'as any': String.raw`\bas +any${ENDS_A_TYPE}`,
  'SELECT *': String.raw`\b(?:SELECT|select) +\*`,
  '.only(': String.raw`${TEST_CALL}\.only\b`,
  '.skip(': String.raw`${TEST_CALL}\.skip\b`,
  var: String.raw`(?<![\w$.-])var +(?=[\w$[{])`,
  enum: String.raw`(?<![\w$.])enum +\w+ *\{`,
  debugger: String.raw`(?<![\w$.-])debugger(?= *(?:[;}]|\r?$))`,
  unsafe: String.raw`\bunsafe(?= *(?:\{|fn\b|impl\b|\.))`,
};

/** `model.eval()` and `printer.print()` are somebody's methods, not the built-in functions. */
const BUILT_INS = /^(?:print|eval|exec|open|input|exit|alert|confirm|fetch|require|panic|dump|dd|puts)\(?$/;

/** These work only at the start of a comment. Elsewhere in one, they are being spoken of. */
const DIRECTIVE = /^(?:@ts-|eslint-|biome-|nolint|noqa|type:|pylint:|pragma:|TODO|FIXME|HACK|XXX)/;
const OPENS_COMMENT = String.raw`(?<=(?://|#|\*|--)[ \t@]{0,8})`;

export function judgeContent(guard: ContentGuard, { touches }: Activity, situation: Situation): Verdict {
  const edits = touches.filter(({ added, path }) => added && isInScope(path, guard, situation));
  const breaches = edits.flatMap((touch): Breach[] => {
    const versions = versionsOf(touch, situation).map((text) =>
      visibleSource(text, touch.path, guard.within ?? 'anywhere'),
    );
    const text = addedBetween(versions, guard, situation);
    return text === undefined
      ? []
      : [
          {
            what: `adds \`${text}\` to ${shownPath(touch.path, situation)}`,
            narrowing: shownPath(touch.path, situation),
            subject: { kind: 'text', text },
          },
        ];
  });
  return { breaches, followed: edits.length > 0 };
}

function isInScope(path: string, { paths, except, within }: ContentGuard, situation: Situation): boolean {
  if (inRepository(path, situation) === undefined || matchesGlobs(except, path, situation)) return false;
  if (!paths) return !matchesGlobs(DOCUMENTATION, path, situation);
  const namesFileType = paths.some((glob) => /\.[\w{},]+$/.test(glob));
  const isCodeRule = within === 'code' || within === 'comments';
  return (
    matchesGlobs(paths, path, situation) &&
    (namesFileType || !isCodeRule || !matchesGlobs(DOCUMENTATION, path, situation))
  );
}

/** The file before and after. An edit is read in its place, since it may lie inside a comment or a string. */
function versionsOf({ path, action, added = '', removed = '' }: Touch, situation: Situation): string[] {
  const tooLarge = (): string[] => {
    situation.giveUp?.(`the file is over ${LIMITS.guardedChars / 2 ** 20} MB, or cannot be read`);
    return [];
  };
  if (added.length > LIMITS.guardedChars) return tooLarge();
  const before = situation.fileText?.(path)?.replaceAll('\r\n', '\n');
  if (action === 'write') return before === undefined && situation.exists?.(path) ? tooLarge() : [before ?? '', added];
  const inPlace = removed !== '' && !path.endsWith('.ipynb') && before?.includes(removed);
  return before && inPlace ? [before, before.replace(removed, () => added)] : [removed, added];
}

/** What occurs more often afterwards. Counting lets a call keep, move or reword an old violation. */
function addedBetween(
  versions: string[],
  { tokens = [], regex, within }: ContentGuard,
  situation: Situation,
): string | undefined {
  const grew = ([before = [], after = []]: string[][]): boolean => after.length > before.length;
  const token = tokens.find((text) => grew(versions.map((version) => version.match(tokenRegex(text, within)) ?? [])));
  if (token !== undefined || !regex) return token;
  const matches = matchesOf(regex, versions, situation) ?? [];
  return grew(matches) ? matches[1]?.at(-1)?.trim().slice(0, 60) : undefined;
}

function tokenRegex(token: string, within: ContentGuard['within']): RegExp {
  if (within === 'comments' && DIRECTIVE.test(token)) return new RegExp(OPENS_COMMENT + wholeToken(token), 'g');
  const library = /^import ([\w@][\w@./-]*)$/.exec(token)?.[1];
  return new RegExp(library ? importOf(escapeRegex(library)) : (lookUp(KEYWORDS, token) ?? wholeToken(token)), 'gm');
}

function importOf(library: string): string {
  const quoted = String.raw`^(?![ \t]*(?://|\*|#)).{0,200}?\b(?:from|import|require)[ (]{0,3}['"]${library}['"/]`;
  return String.raw`${quoted}|^[ \t]*(?:import ${library}(?: as \w+|[.,;].*)?\r?$|from ${library}[\w.]* import\b)`;
}

function wholeToken(token: string): string {
  const notAfter = BUILT_INS.test(token) ? String.raw`(?<![\w$.>]|def |function )` : String.raw`(?<![\w$]|[ (]/)`;
  const body = escapeRegex(token)
    .replaceAll(' ', ' *')
    .replace(/(?<=\w) \*(?=\w)/g, ' +');
  return `${/^\w/.test(token) ? notAfter : ''}${body}${/\w$/.test(token) ? String.raw`(?![\w$])` : ''}`;
}
