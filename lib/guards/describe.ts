import { LANGUAGE_FILES } from '../language/file-types.ts';
import { clip, oneLine } from '../rules/body.ts';
import { FINISH } from './finish.ts';
import type { Guard, PathGuard } from './released-schema.ts';

const LINE_CHARS = 160;
const SHOWN = 3;
const DOING: Record<PathGuard['actions'][number], string> = {
  edit: 'editing',
  modify: 'changing existing',
  create: 'creating',
  delete: 'deleting',
  read: 'reading',
  commit: 'committing',
};

/** One short line, such as "stops `git commit` on main". */
export function describeGuard(guard: Guard): string {
  const except = guard.except?.length ? `, except ${listed(guard.except)}` : '';
  return clip(oneLine(`${describeKind(guard)}${except}`), LINE_CHARS);
}

/** "`pnpm test`", or "the tests" for a named check. */
export function describeCheck(check: string): string {
  return /^<\w+>$/.test(check) ? `the ${check.slice(1, -1)}` : `\`${check}\``;
}

function describeKind(guard: Guard): string {
  switch (guard.kind) {
    case 'command':
      return [
        `stops ${guard.commands ? listed(guard.commands) : 'commands'}`,
        guard.regex && `matching /${guard.regex}/`,
        guard.branches && `on ${guard.branches.join(' or ')}`,
        guard.message && `with "${guard.message[0]}"${guard.message.length > 1 ? ' or the like' : ''}`,
        guard.unless_asked && 'unless you ask',
      ]
        .filter(Boolean)
        .join(' ');
    case 'path':
      return `stops ${guard.actions.map((action) => DOING[action]).join(' or ')} ${listed(guard.paths)}`;
    case 'content': {
      const what = guard.tokens ? listed(guard.tokens) : `/${guard.regex}/`;
      return `stops new ${what}${guard.paths ? ` in ${listed(guard.paths, describeFiles)}` : ''}`;
    }
    case 'order': {
      const needs = (guard.run ?? []).map(describeCheck);
      if (guard.changed) needs.push(`a change to ${listed(guard.changed)}`);
      const moments = guard.before.map((moment) => (moment === FINISH ? 'the end of a turn' : `\`${moment}\``));
      return `requires ${needs.join(' and ')} before ${moments.join(' or ')}`;
    }
  }
}

/** "TypeScript files under `src/`" reads better than a glob with six endings. */
function describeFiles(glob: string): string {
  const [, folder, endings = ''] = /^(?:(.+\/)\*\*\/)?(\*\.\{.*\})$/.exec(glob) ?? [];
  const language = Object.entries(LANGUAGE_FILES).find(([, files]) => files === endings)?.[0];
  return language ? `${language} files${folder ? ` under ${quoted(folder)}` : ''}` : quoted(glob);
}

function quoted(item: string): string {
  return `\`${item}\``;
}

function listed(items: string[], show = quoted): string {
  const shown = items.slice(0, SHOWN).map((item) => show(item));
  return shown.join(', ') + (items.length > SHOWN ? ` and ${items.length - SHOWN} more` : '');
}
