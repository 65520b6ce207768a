// Says each of the four released kinds in the one shape, so that there is one engine.
import { MOMENT_COMMANDS, narrowed } from './guard.ts';
import { escapeRegex } from './regex.ts';
import type { CommandGuard, ContentGuard, OrderGuard, PathGuard, ReleasedGuard } from './released-schema.ts';
import { type Guard, MOMENTS, type Test } from './schema.ts';

/** The guards that together stop what the released one did. They have no examples yet. */
export function translate(released: ReleasedGuard): Guard[] {
  const { except = [], instead } = released;
  return shapesOf(released).map((guard) => ({ ...except.reduce(narrowed, guard), ...(instead && { instead }) }));
}

function shapesOf(released: ReleasedGuard): Guard[] {
  switch (released.kind) {
    case 'command':
      return [fromCommand(released)];
    case 'path':
      return fromPath(released);
    case 'content':
      return [fromContent(released)];
    case 'order':
      return fromOrder(released);
  }
}

function fromCommand({ commands, regex, branches, message, unless_asked }: CommandGuard): Guard {
  const matching = regex === undefined ? undefined : [{ regex, each: true }];
  return {
    on: ['run'],
    ...(commands && matching && { when: [{ command: matching }] }),
    forbid: [{ command: commands ?? matching, ...(message && { message }), ...(branches && { branch: branches }) }],
    ...(unless_asked && { unless_asked }),
  };
}

function fromPath({ actions, paths: path }: PathGuard): Guard[] {
  const on = actions.filter((action) => action !== 'modify');
  const guards: Guard[] = on.length > 0 ? [{ on, forbid: [{ path }] }] : [];
  const onlyExisting = actions.includes('modify') && !actions.includes('edit');
  return onlyExisting ? [{ on: ['edit'], forbid: [{ path, new: false }] }, ...guards] : guards;
}

function fromContent({ tokens = [], regex, paths, within = 'anywhere' }: ContentGuard): Guard {
  // A token was always literal, and `!` now excludes.
  const literal = tokens.map((token) =>
    /^![^=!.\s]/.test(token) && token !== '!important' ? { regex: escapeRegex(token) } : token,
  );
  const added = [...literal, ...(regex === undefined ? [] : [{ regex }])];
  return {
    on: ['edit'],
    ...(paths && { when: [{ path: paths }] }),
    forbid: [{ added, ...(within !== 'anywhere' && { in: within }) }],
  };
}

function fromOrder({ before, run = [], changed, ignore, except }: OrderGuard): Guard[] {
  const nameOf = (moment: Guard['on'][number]): string | undefined =>
    moment === 'finish' ? moment : MOMENT_COMMANDS[moment]?.[0];
  const moments = MOMENTS.filter((moment) => before.includes(nameOf(moment) ?? ''));
  const command = before.filter((item) => !moments.some((moment) => nameOf(moment) === item));
  // An exception names a command, and the end of a turn has none.
  const groups = except?.length ? moments.map((moment) => [moment]) : [moments];
  const occasions: Guard[] = [
    ...groups.filter((on) => on.length > 0).map((on) => ({ on })),
    ...(command.length > 0 ? [{ on: ['run' as const], when: [{ command }] }] : []),
  ];
  const needs: Test[] = [...run.map((check) => ({ did: [check] })), ...(changed ? [{ changed }] : [])];
  return occasions.flatMap((guard) =>
    needs.map((need) => ({ ...guard, require: [{ ...need, ...(ignore && { ignore }) }] })),
  );
}
