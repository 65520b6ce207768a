import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';

/** The `matches` or `rejects` of a pattern's row, as the formatter lays them out. */
const EXAMPLES = /^( +)(?:matches|rejects): (?:\[.*\]|\[$[\s\S]*?^\1\]|examples\(`[\s\S]*?`\)),$/gm;
const ROW = /\b(?:phrases|regex)\(\{/g;
const OWN_URL = /import\.meta\.url/g;

/**
 * Bundles each hook into `outDir`. Every `import()` becomes a file of its own, because code that is never run still
 * takes time to load. The files share no state: each has its own copy of the modules that it imports.
 */
export async function bundleHooks(source: string, outDir: string): Promise<void> {
  const scripts = readdirSync(join(source, 'hooks')).filter((name) => name.endsWith('.ts'));
  const entries = new Map(scripts.map((name) => [name.slice(0, -'.ts'.length), join(source, 'hooks', name)]));
  for (let done = 0; done < entries.size; ) {
    const batch = [...entries].slice(done);
    done = entries.size;
    await bundle(source, outDir, {
      entryPoints: Object.fromEntries(batch),
      outExtension: { '.js': '.cjs' },
      minify: true,
      // ES modules start 6 ms later, and so does a real import().
      format: 'cjs',
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__filename' },
      mainFields: ['module', 'main'],
      plugins: [dropExamples(), splitLazyImports(source, entries)],
    });
  }
}

/** Bundles the runner as `run.mjs`, which spares each command the time that tsx takes. Packages stay where they are. */
export function bundleRunner(source: string, outDir: string): Promise<void> {
  return bundle(source, outDir, {
    entryPoints: [join(source, 'lib', 'cli', 'run.ts')],
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    packages: 'external',
    plugins: [keepModuleUrls(outDir)],
  });
}

async function bundle(source: string, outDir: string, options: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: source,
    outdir: outDir,
    bundle: true,
    write: false,
    platform: 'node',
    target: 'node20',
    tsconfigRaw: {},
    logLevel: 'silent',
  });
  mkdirSync(outDir, { recursive: true, mode: 0o700 });
  for (const { path, contents } of outputFiles) writeFileSync(path, contents, { mode: 0o600 });
}

/** Some modules find files beside their source. */
function keepModuleUrls(outDir: string): Plugin {
  return {
    name: 'keep-module-urls',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const way = relative(realpathSync(dirname(outDir)), path)
          .split(sep)
          .map(encodeURIComponent)
          .join('/');
        const contents = readFileSync(path, 'utf8').replace(OWN_URL, (own) => `new URL("../${way}", ${own})`);
        return { contents, loader: 'ts' };
      });
    },
  };
}

/** Only tests read the examples of a pattern, and they are most of its size. A row that a hook never uses goes too. */
function dropExamples(): Plugin {
  return {
    name: 'drop-examples',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const text = readFileSync(path, 'utf8');
        if (!text.includes("/patterns.ts';")) return undefined;
        return { contents: text.replace(EXAMPLES, '').replace(ROW, '/* @__PURE__ */ $&'), loader: 'ts' };
      });
    },
  };
}

function splitLazyImports(source: string, entries: Map<string, string>): Plugin {
  return {
    name: 'split-lazy-imports',
    setup(bundler) {
      bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
        const file = resolve(resolveDir, path);
        if (kind === 'entry-point') return undefined;
        // No module of ours is imported for its effects, so one whose exports go unused is left out whole.
        if (kind !== 'dynamic-import') return { path: file, sideEffects: false };
        const name = relative(source, file).slice(0, -'.ts'.length).replace(/[\\/]/g, '.');
        entries.set(name, file);
        return { path: `./${name}.cjs`, external: true };
      });
    },
  };
}
