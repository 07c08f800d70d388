// `npm run stress -- NAME...` runs those scenarios, or all. Names of jobs narrow the ones that strike in mid-job.
import { inspect } from 'node:util';
import { damage } from './damage.mjs';
import { cancel, changeData, crash, deleteData, orphans } from './interrupt.mjs';
import { JOBS } from './jobs.mjs';
import { killAt } from './kill.mjs';
import { inARow, projects, twenty } from './load.mjs';
import { network } from './network.mjs';
import { disk, memory } from './scarcity.mjs';

const KILLS = 100;
const LONGEST_MILLISECONDS = 1500;

const SCENARIOS = {
  cancel,
  crash,
  'change-data': changeData,
  'delete-data': deleteData,
  orphans,
  memory,
  disk,
  twenty,
  'in-a-row': inARow,
  projects,
  network,
  damage,
  kill: () =>
    killAt(
      Array.from({ length: KILLS }, () => Math.random() * LONGEST_MILLISECONDS),
      5000,
    ),
};

const words = process.argv.slice(2);
const [named, kinds] = [SCENARIOS, JOBS].map((known) => words.filter((word) => Object.hasOwn(known, word)));
if (named.length + kinds.length < words.length) {
  console.error(`Scenarios: ${Object.keys(SCENARIOS).join(', ')}.\nJobs: ${Object.keys(JOBS).join(', ')}.`);
  process.exit(2);
}

for (const name of named.length > 0 ? named : Object.keys(SCENARIOS)) {
  const began = performance.now();
  try {
    const seen = inspect(await SCENARIOS[name](kinds), { depth: 3, breakLength: 160 });
    console.log(`${name} passed in ${Math.round((performance.now() - began) / 1000)} s`, seen);
  } catch (error) {
    console.error(`${name} FAILED`, error);
    process.exitCode = 1;
  }
}
