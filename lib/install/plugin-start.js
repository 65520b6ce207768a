import { register } from 'tsx/esm/api';

register({ tsconfig: false });
await (await import('./plugin.ts')).startUnbuilt(process.argv.slice(2));
