import { expect, test } from 'vitest';
import { times } from '../numbers';
import { commandLine } from './support';

const { coppice, json, read, write, lines } = commandLine();

test('steps are saved in a model, and replayed on a test file and when scoring', () => {
  const kinds = ['NA', 'big', 'Big', 'huge'];
  const row = (i) => `${i % 7},${1 + (i % 5)},${kinds[i % 4]},${(i % 7) / (1 + (i % 5)) + (i % 4 ? 10 : 0)},keep`;
  write(
    'learn.csv',
    ['a,b,kind,y,flag', ...times(60, row), ...times(60, row), '1,1,big,500,drop', '-999,1,big,7,keep'].join('\n'),
  );
  write('test.csv', 'a,b,kind,y,flag\n6,4,huge,11.5,keep\n1,1,big,900,drop\n');
  const steps =
    '--merge-alike --not-missing kind=NA --missing a=-999 --merge kind=large=big,Big,huge --add ratio=a/b --add leak=y*2';
  const trained = json(
    `train learn.csv --target y --model linear --ignore a,b,flag --test test.csv --out m ${steps} --drop-duplicates`,
    ...['--filter', 'flag = "keep" and not isMissing(ratio)'],
  );
  expect(trained.test.mae).toBeLessThan(1e-6);
  expect(trained.warnings.join('\n')).toMatch(/ties them to "y": "leak"[^]*filters remove 1 of its 2 rows/);

  write('new.csv', 'kind,b,a\nNA,2,9\nBig,4,1\nhuge,1,-999\nhuge,1,\n');
  json('predict m new.csv --out scored.csv');
  const [first, second, marked, empty] = lines('scored.csv').map((cells) => Number(cells[3]));
  expect([first, second]).toEqual([expect.closeTo(4.5, 6), expect.closeTo(10.25, 6)]);
  expect(marked).toBe(empty);

  const refused = coppice('train learn.csv --target y --model linear --add leak=y*2 --use leak');
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringMatching(/made from the target/)]);
});

test('a report lists the steps, but not the values of a column that names people', () => {
  write('people.csv', ['name,x,y', ...times(40, (i) => `Person ${i},${i % 9},${(i * i) % 17}.5`)].join('\n'));
  json('compare people.csv --target y --models baseline --report r.html --add half=x/2 --filter', 'name != "Person 7"');
  expect(read('r.html')).toMatch(/half = x\/2[^]*… name … \(1 row removed\)/);
  expect(read('r.html')).not.toContain('Person 7');
});
