import { setFlagsFromString } from 'node:v8';
import { codeOf } from '../rules/refusal.ts';
import { EXIT, main } from './main.ts';

// `instincts status | head` closes the pipe early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? EXIT.done : EXIT.failed));
// These keep little of what they read, but V8 would let the heap grow to four times that before it collects.
// Not for every command: bytecode that `install` saved under these flags would be refused by the hooks.
if (['audit', 'backfill', 'mcp', 'replay'].includes(process.argv[2] ?? ''))
  for (const flag of ['--heap-growing-percent=30', '--semi-space-growth-factor=1']) setFlagsFromString(flag);
await main(process.argv.slice(2));
