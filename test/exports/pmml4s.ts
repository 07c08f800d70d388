import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { pmmlOutputsOf, toPmml } from '../../src-main/io/export/pmml';
import { columnsFor } from '../unit/export/standards';
import { newFolder } from '../unit/io/support';
import { fromCondaForge } from './programs';

const PROGRAM = fileURLToPath(new URL('Pmml.java', import.meta.url));

/** PMML4S, the evaluator inside pypmml. It ends when its input does. */
export function startPmml4s() {
  const prefix = fromCondaForge('pmml', ['pypmml', 'python=3.12', 'openjdk=17']);
  const jars = join(prefix, 'lib', 'python3.12', 'site-packages', 'pypmml', 'jars', '*');
  const child = spawn(join(prefix, 'bin', 'java'), ['-Dfile.encoding=UTF-8', '-cp', jars, PROGRAM], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const stopped = once(child, 'exit');
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async scoredBy(portable, table) {
      const folder = newFolder();
      const columns = columnsFor(portable, table);
      const rows = table.rows.map((_, row) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells[row]])));
      writeFileSync(join(folder, 'model.pmml'), toPmml(portable));
      writeFileSync(join(folder, 'rows.json'), JSON.stringify(rows));
      child.stdin.write(`${folder}\n`);
      const results = JSON.parse((await replies.next()).value ?? 'null');
      if (!results) throw new Error('PMML4S has failed, as it says above.');
      const [prediction, ...probabilities] = pmmlOutputsOf(portable);
      return results.map((own) => ({
        prediction: own[prediction],
        probabilities: probabilities.map((name) => own[name]),
      }));
    },
    async stop() {
      child.stdin.end();
      await stopped;
    },
  };
}
