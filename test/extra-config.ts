import { mergeConfig } from 'vitest/config';
import project from '../vite.config.ts';

/** For a folder of slow checks. One program runs at a time, and the first run may have to download them. */
export const extraTests = (folder) =>
  mergeConfig(
    { ...project, test: { ...project.test, projects: undefined } },
    {
      test: {
        include: [`test/${folder}/*.test.ts`],
        fileParallelism: false,
        testTimeout: 600_000,
        hookTimeout: 1_800_000,
      },
    },
  );
