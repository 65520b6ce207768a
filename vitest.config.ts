import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/fixtures/**'],
    globalSetup: ['test/support/bundles.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // Loading lib again for each file would take longer than most files' tests.
    isolate: false,
    maxWorkers: '100%',
    // Limits for a hung process, not for speed: that is the benchmark's job.
    testTimeout: 480_000,
    hookTimeout: 480_000,
  },
});
