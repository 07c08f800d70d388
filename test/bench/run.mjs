// `npm run bench -- WORD...` runs the benchmarks whose names hold all the words.
import { accuracy } from './accuracy.mjs';
import { elasticNet } from './elastic-net.mjs';
import { linear } from './linear.mjs';
import { loess } from './loess.mjs';
import { memory } from './memory.mjs';
import { neighbours } from './neighbours.mjs';
import { read } from './read.mjs';
import { reasons } from './reasons.mjs';
import { speed } from './speed.mjs';
import { svm } from './svm.mjs';
import { Unavailable } from './tables.mjs';
import { commands } from './timing/commands.mjs';
import { window } from './timing/window.mjs';

for (const [name, measure] of [
  ...read,
  ...speed,
  ...elasticNet,
  ...linear,
  ...loess,
  ...neighbours,
  ...svm,
  ...reasons,
  ...accuracy,
  ...commands,
  ...window,
  ...memory,
]) {
  if (!process.argv.slice(2).every((word) => name.includes(word))) continue;
  console.log(name);
  try {
    await measure();
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    console.log(`  skipped: ${error.message}`);
  }
}
