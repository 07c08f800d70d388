import { chmod, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import type { EnvironmentOptions, Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { manual } from './.ci/manual.ts';
import { licenceNotices } from './.ci/notices.ts';
import { boundedParquetRuns } from './.ci/parquet-runs.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** `import bytes from './kernel.as.ts?wasm'` compiles AssemblyScript and inlines the module, so no file is read at run time. */
function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith('.as.ts?wasm')) return;
      const { compileString } = await import('assemblyscript/asc');
      const { error, stderr, binary } = await compileString(await readFile(id.replace('?wasm', ''), 'utf8'), {
        runtime: 'stub',
        optimizeLevel: 3,
        noAssert: true,
        enable: ['simd', 'threads'],
        importMemory: true,
        sharedMemory: true,
        initialMemory: 1,
        maximumMemory: 65536,
      });
      if (error || !binary) this.error(stderr.toString());
      return `export default new Uint8Array([${binary.join()}]);`;
    },
  };
}

/** npm marks the command as a program when it links it, and every build replaces that file. */
const executableCommand: Plugin = {
  name: 'executable-command',
  writeBundle: (_, bundle) => ('cli.mjs' in bundle ? chmod(inProject('dist/main/cli.mjs'), 0o755) : undefined),
};

/** A bundle for Node with no bare imports but Electron, so that it also runs unpacked beside an archive. */
function forNode(outDir: string, input: Record<string, string>, format: 'es' | 'cjs' = 'es'): EnvironmentOptions {
  const extension = format === 'es' ? 'mjs' : 'cjs';
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron'] },
    build: {
      outDir: inProject(outDir),
      emptyOutDir: true,
      target: 'node20',
      copyPublicDir: false,
      rolldownOptions: {
        input: Object.fromEntries(Object.entries(input).map(([name, path]) => [name, inProject(path)])),
        output: { format, entryFileNames: `[name].${extension}`, chunkFileNames: `[name]-[hash].${extension}` },
      },
    },
  };
}

/** The script and style sheet that every report carries inside it: one file each, with the font inlined. */
const reportPage: EnvironmentOptions = {
  consumer: 'client',
  build: {
    outDir: inProject('dist/report/page'),
    emptyOutDir: true,
    copyPublicDir: false,
    assetsInlineLimit: Infinity,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: inProject('src-renderer/report/hydrate.ts'),
      output: { format: 'iife', entryFileNames: 'report.js', assetFileNames: 'report[extname]' },
    },
  },
};

/** These replace modules, the clock or the environment, and so get a process each. */
const LONE_TESTS = ['test/unit/{app,hosts}/*.test.ts', 'test/unit/{engine/leaks,io/cache}.test.ts'];

export default defineConfig({
  root: inProject('src-renderer'),
  base: './',
  logLevel: 'warn',
  plugins: [
    assemblyScript(),
    svelte({ configFile: false }),
    executableCommand,
    boundedParquetRuns,
    manual,
    licenceNotices(inProject('dist/NOTICES.txt')),
  ],
  resolve: { alias: { $shared: inProject('shared') } },
  assetsInclude: ['**/*.gz'],
  builder: {},
  environments: {
    client: { build: { outDir: inProject('dist/window'), emptyOutDir: true, chunkSizeWarningLimit: 2000 } },
    ssr: forNode('dist/main', {
      electron: 'src-main/hosts/electron/main.ts',
      cli: 'src-main/hosts/cli/main.ts',
      browser: 'src-main/hosts/browser/main.ts',
      worker: 'src-main/worker/main.ts',
      thread: 'src-main/worker/thread.ts',
    }),
    preload: forNode('dist/preload', { preload: 'src-main/hosts/electron/preload.ts' }, 'cjs'),
    reportPage,
    reportMarkup: forNode('dist/report/markup', { render: 'src-renderer/report/render.ts' }),
  },
  test: {
    root: inProject('.'),
    // No test may touch the cache of whoever runs it.
    env: { COPPICE_CACHE: join(tmpdir(), 'coppice-test-cache') },
    globalSetup: [inProject('test/unit/scratch.ts')],
    testTimeout: 60_000,
    maxWorkers: '100%',
    // Loading and warming up the engine anew for each file would take longer than most files' tests.
    projects: [
      {
        extends: true,
        test: {
          name: 'together',
          root: inProject('.'),
          include: ['test/{unit,reference}/**/*.test.ts'],
          exclude: LONE_TESTS,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'alone', root: inProject('.'), include: LONE_TESTS } },
    ],
  },
});
