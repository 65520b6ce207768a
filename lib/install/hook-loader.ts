// The script that the host runs for a hook. Compiling our code would take a hook longer than running it, so each
// bundle comes with the bytecode that the installer made. V8 compiles the source if that is from another Node.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, unknown>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  if (loaded.has(name)) return loaded.get(name);
  const filename = join(__dirname, 'bundles', name);
  const cachedData = readFileSync(`${filename}.bytecode`);
  const module = { exports: {} };
  new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(module, load, filename);
  loaded.set(name, module.exports);
  return module.exports;
}

try {
  load(`./${basename(__filename)}`);
} catch {
  // A damaged installation must not hurt the session. `doctor` runs each hook, and so finds it.
}
