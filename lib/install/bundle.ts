import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { type BuildOptions, build, type OutputFile, type Plugin } from 'esbuild';

/** The `matches` or `rejects` of a pattern's row, as the formatter lays them out. */
const EXAMPLES = /^( +)(?:matches|rejects): (?:\[.*\]|\[$[\s\S]*?^\1\]|examples\(`[\s\S]*?`\)),$/gm;
const ROW = /\b(?:phrases|regex)\(\{/g;
/** Not where it is quoted, as in this file. */
const OWN_URL = /(?<!')import\.meta\.url/g;
/** The larger bundles write rules. They run rarely and use little of their code, so bytecode would only cost memory. */
const MOST_COMPILED_CHARS = 400_000;
const HOOK_OPTIONS: BuildOptions = {
  outExtension: { '.js': '.cjs' },
  minify: true,
  // ES modules start 6 ms later, and so does a real import().
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  mainFields: ['module', 'main'],
};

/**
 * Bundles each hook into `outDir`. Every `import()` becomes a file of its own, because code that is never run still
 * takes time to load. The files share no state: each has its own copy of the modules that it imports.
 */
export async function bundleHooks(source: string, outDir: string): Promise<void> {
  const scripts = readdirSync(join(source, 'hooks')).filter((name) => name.endsWith('.ts'));
  const entries = new Map(scripts.map((name) => [name.slice(0, -'.ts'.length), join(source, 'hooks', name)]));
  const [loader] = await bundle(source, outDir, {
    ...HOOK_OPTIONS,
    entryPoints: [join(source, 'lib/install/hook-loader.ts')],
  });
  for (const name of entries.keys()) write(join(outDir, `${name}.cjs`), loader?.text ?? '');
  for (let done = 0; done < entries.size; ) {
    const batch = [...entries].slice(done);
    done = entries.size;
    const files = await bundle(source, join(outDir, 'bundles'), {
      ...HOOK_OPTIONS,
      entryPoints: Object.fromEntries(batch),
      banner: { js: '(function (module, require, __filename) { var exports = module.exports;' },
      footer: { js: '})' },
      plugins: [dropExamples(), splitLazyImports(source, entries)],
    });
    for (const { path, text } of files) {
      write(path, text);
      write(`${path}.bytecode`, text.length <= MOST_COMPILED_CHARS ? bytecodeOf(text, basename(path)) : '');
    }
  }
}

/** Of every function, where V8 would by itself wait for the first call. */
function bytecodeOf(code: string, filename: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(code, { filename });
  // Bytecode is accepted only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

function write(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, contents, { mode: 0o600 });
}

/** Bundles the runner as `run.mjs`, which spares each command the time that tsx takes. Packages stay where they are. */
export async function bundleRunner(source: string, outDir: string): Promise<void> {
  const files = await bundle(source, outDir, {
    entryPoints: {
      run: join(source, 'lib/cli/run.ts'),
      // A server that an earlier release started loads this.
      'hook-call': join(source, 'lib/hosts/claude-code/hook-call.ts'),
    },
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    packages: 'external',
    plugins: [keepModuleUrls(outDir)],
  });
  for (const { path, contents } of files) write(path, contents);
}

async function bundle(source: string, outDir: string, options: BuildOptions): Promise<OutputFile[]> {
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
  return outputFiles;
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
