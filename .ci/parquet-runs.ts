import type { Plugin } from 'vite';

const READS_A_RUN = 'const header = readVarInt(reader)\n';
/** Writers may pad a page's last run. */
const CHECK = "if (header >>> 1 > output.length + 65536) throw new Error('a run of values is longer than its page')\n";

/**
 * hyparquet believes the length of each run of values, and a damaged one ends the process or never ends. Runs lie within
 * compressed pages, so this check has to go into the library itself.
 */
export const boundedParquetRuns: Plugin = {
  name: 'bounded-parquet-runs',
  transform: {
    filter: { id: /hyparquet\/src\/encoding\.js$/ },
    handler(code) {
      if (!code.includes(READS_A_RUN)) this.error('hyparquet has changed. See whether it now checks its runs itself.');
      return code.replace(READS_A_RUN, READS_A_RUN + CHECK);
    },
  },
};
