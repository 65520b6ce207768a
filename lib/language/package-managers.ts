export type Manager = {
  ecosystem: 'JavaScript' | 'Python';
  /** Files that only this manager writes or reads. */
  marks: string[];
  /** Its subcommands that change what is installed or locked. */
  installs: string[];
};

const JS_INSTALLS = ['install', 'i', 'add', 'ci', 'remove', 'rm', 'uninstall', 'update', 'up', 'upgrade'];

export const MANAGERS: Record<string, Manager> = {
  npm: { ecosystem: 'JavaScript', marks: ['package-lock.json', 'npm-shrinkwrap.json'], installs: JS_INSTALLS },
  pnpm: { ecosystem: 'JavaScript', marks: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'], installs: JS_INSTALLS },
  // Yarn without a subcommand installs.
  yarn: { ecosystem: 'JavaScript', marks: ['yarn.lock', '.yarnrc.yml'], installs: [...JS_INSTALLS, ''] },
  bun: { ecosystem: 'JavaScript', marks: ['bun.lock', 'bun.lockb'], installs: JS_INSTALLS },
  uv: { ecosystem: 'Python', marks: ['uv.lock'], installs: ['add', 'remove', 'sync', 'lock'] },
  poetry: { ecosystem: 'Python', marks: ['poetry.lock'], installs: ['add', 'remove', 'install', 'lock', 'update'] },
  pdm: { ecosystem: 'Python', marks: ['pdm.lock'], installs: ['add', 'remove', 'install', 'lock', 'sync'] },
  pipenv: {
    ecosystem: 'Python',
    marks: ['Pipfile', 'Pipfile.lock'],
    installs: ['install', 'uninstall', 'lock', 'sync'],
  },
  pip: { ecosystem: 'Python', marks: [], installs: ['install'] },
};

/** One key for each ecosystem, so that a lock file of one does not replace that of the other. */
export const managerKey = (ecosystem: string): string => `package_manager:${ecosystem}`;

/** A test on words alone, so that a hook loads the shell parser for few commands. */
export function mayInstall(command: string): boolean {
  return Object.entries(MANAGERS).some(([name, { installs }]) => {
    if (!command.includes(name)) return false;
    const words = new Set(command.split(/[^\w-]/));
    return installs.some((subcommand) => subcommand === '' || words.has(subcommand));
  });
}

export function managersOf(ecosystem: Manager['ecosystem']): string[] {
  return Object.keys(MANAGERS).filter((name) => MANAGERS[name]?.ecosystem === ecosystem);
}
