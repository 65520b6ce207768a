import { codeOf } from '../rules/refusal.ts';
import { EXIT, main } from './main.ts';

// `instincts status | head` closes the pipe early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? EXIT.done : EXIT.failed));
await main(process.argv.slice(2));
