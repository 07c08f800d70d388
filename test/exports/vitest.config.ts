import { mergeConfig } from 'vitest/config';
import project from '../../vite.config.ts';

// One program runs at a time, and the first run has to download them.
export default mergeConfig(
  { ...project, test: { ...project.test, projects: undefined } },
  {
    test: { include: ['test/exports/*.test.ts'], fileParallelism: false, testTimeout: 600_000, hookTimeout: 1_800_000 },
  },
);
