// `npm run stress -- WORD...` runs the long checks whose names hold all the words.
import { killAt } from './kill.mjs';

const KILLS = 100;
const LONGEST_MILLISECONDS = 1500;

const CHECKS = {
  kill: () =>
    killAt(
      Array.from({ length: KILLS }, () => Math.random() * LONGEST_MILLISECONDS),
      5000,
    ),
};

for (const [name, check] of Object.entries(CHECKS))
  if (process.argv.slice(2).every((word) => name.includes(word))) console.log(name, await check());
