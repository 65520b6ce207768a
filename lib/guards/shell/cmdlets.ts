import { lookUp, wordsOf } from './options.ts';

/** A cmdlet's arguments. `has` and `named` take a parameter's full name, which the line may cut short. */
type Parameters = {
  paths: string[];
  /** The positional argument after the path. */
  second?: string;
  has: (name: string) => boolean;
  named: (name: string) => string | undefined;
};

type Cmdlet = { aliases?: string; posix: (parameters: Parameters) => string[] };

const SWITCHES = wordsOf('force recurse raw append nonewline noclobber whatif confirm passthru wait verbose');

const tee = ({ paths, has }: Parameters): string[] => ['tee', ...(has('append') ? ['-a'] : []), ...paths];
const transfer =
  (program: string, target: string) =>
  ({ paths, second, named }: Parameters): string[] => [program, ...paths, named(target) ?? second ?? '.'];

/** PowerShell's commands for files, as the POSIX commands that do the same. */
const CMDLETS: Record<string, Cmdlet> = {
  'Get-Content': { aliases: 'gc cat type', posix: ({ paths }) => ['cat', ...paths] },
  'Set-Content': { posix: tee },
  'Add-Content': { aliases: 'ac', posix: ({ paths }) => ['tee', '-a', ...paths] },
  'Clear-Content': { aliases: 'clc', posix: ({ paths }) => ['truncate', ...paths] },
  'Out-File': { posix: tee },
  'Tee-Object': { aliases: 'tee', posix: tee },
  'New-Item': {
    aliases: 'ni',
    posix: ({ paths, named }) => [
      /^d/i.test(named('itemtype') ?? named('type') ?? '') ? 'mkdir' : 'tee',
      [...paths, named('name') ?? []].flat().join('/'),
    ],
  },
  'Remove-Item': {
    aliases: 'ri rm del erase rd rmdir',
    posix: ({ paths, has }) => ['rm', ...(has('recurse') ? ['-r'] : []), ...(has('force') ? ['-f'] : []), ...paths],
  },
  'Copy-Item': { aliases: 'cpi cp copy', posix: transfer('cp', 'destination') },
  'Move-Item': { aliases: 'mi mv move', posix: transfer('mv', 'destination') },
  'Rename-Item': {
    aliases: 'rni ren',
    posix: ({ paths: [path = ''], second = '', named }) => [
      'mv',
      path,
      path.slice(0, path.lastIndexOf('/') + 1) + (named('newname') ?? second),
    ],
  },
  'Select-String': {
    aliases: 'sls',
    posix: ({ paths, second, named }) => [
      'grep',
      '-e',
      '…',
      ...(named('path') || named('pattern') ? paths : [second ?? '']),
    ],
  },
  'Set-Location': { aliases: 'sl cd chdir', posix: ({ paths }) => ['cd', ...paths] },
  'Push-Location': { posix: ({ paths }) => ['pushd', ...paths] },
  'Pop-Location': { posix: () => ['popd'] },
};

const NAMES = new Map(
  Object.entries(CMDLETS).flatMap(([name, { aliases }]) =>
    [name.toLowerCase(), ...wordsOf(aliases)].map((spelling) => [spelling, name]),
  ),
);

/** The cmdlet that a word names in PowerShell, in any case or by an alias. */
export function cmdletNamed(word: string): string | undefined {
  return NAMES.get(word.toLowerCase());
}

/** The POSIX command that does what this cmdlet does. With `-WhatIf` it does nothing. */
export function posixFormOf([name = '', ...args]: string[]): string[] | undefined {
  if (name === 'Write-Output') return ['echo', ...args];
  const cmdlet = lookUp(CMDLETS, name);
  const parameters = cmdlet && parametersOf(args);
  return parameters && (parameters.has('whatif') ? [] : cmdlet.posix(parameters));
}

/** The text that a cmdlet is given to write. */
export function textGivenTo([name = '', ...args]: string[]): string | undefined {
  if (!/^(?:(?:Set|Add)-Content|New-Item|Out-File)$/.test(name)) return undefined;
  const { named, second } = parametersOf(args);
  return named('value') ?? named('inputobject') ?? (name === 'Out-File' ? undefined : second);
}

function parametersOf(args: string[]): Parameters {
  const given: [string, string | undefined][] = [];
  const positional: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    const [, written, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(arg) ?? [];
    const name = written?.toLowerCase();
    // `-rf` is Unix's and `/s` is cmd's, but both are written to the same aliases.
    if (/^(?:-rf|-fr|\/s)$/i.test(arg)) given.push(['recurse', ''], ['force', '']);
    else if (name)
      given.push([name, attached ?? (SWITCHES.some((full) => full.startsWith(name)) ? '' : args[++index])]);
    else if (!/^\/[a-z]$/i.test(arg)) positional.push(arg);
  }
  const named = (full: string): string | undefined => given.find(([name]) => full.startsWith(name))?.[1];
  const path =
    named('path') ?? named('literalpath') ?? (given.find(([name]) => name === 'filepath')?.[1] || positional.shift());
  const paths = (path ?? '').split(',').filter(Boolean);
  return { paths, second: positional[0], named, has: (name) => named(name) !== undefined };
}
