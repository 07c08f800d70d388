import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '$shared/errors';
import type { Sample } from '$shared/protocol';
import { privateFolder, writeWhole } from './files';

export const SAMPLES: Sample[] = [
  {
    id: 'credit',
    title: 'Credit risk',
    description: 'Which loans went bad? Two classes, with categories and missing values.',
    credit: 'Lluís A. Belanche Muñoz, by way of Gaston Sanchez and the R package modeldata',
    rows: 4454,
    columns: 14,
    target: 'Status',
  },
  {
    id: 'ames',
    title: 'House prices',
    description: 'What did each house in Ames, Iowa sell for? A number to predict from many columns.',
    credit: 'Dean De Cock and the Ames City Assessor’s Office; cleaned by Max Kuhn for the R package modeldata',
    rows: 2930,
    columns: 74,
    target: 'Sale_Price',
  },
  {
    id: 'glass',
    title: 'Forensic glass',
    description: 'Where is a fragment of glass from? Six classes and few rows.',
    credit: 'B. German, Home Office Forensic Science Service; as arranged by Venables and Ripley',
    rows: 214,
    columns: 10,
    target: 'type',
  },
  {
    id: 'letter',
    title: 'Letter shapes',
    description: 'Which capital letter is it? 26 classes, told apart by 16 measurements.',
    credit: 'David J. Slate (Frey and Slate, 1991), by way of the R package mlbench',
    rows: 20000,
    columns: 17,
    target: 'lettr',
  },
];

/** The build inlines these, so they are found in any install, an archive included. */
const PACKED = new Map([
  ['credit', () => import('./samples/credit.csv.gz?inline')],
  ['ames', () => import('./samples/ames.csv.gz?inline')],
  ['glass', () => import('./samples/glass.csv.gz?inline')],
  ['letter', () => import('./samples/letter.csv.gz?inline')],
]);

const unpacked = new Map<string, Promise<string>>();

async function unpack(id: string): Promise<string> {
  const load = PACKED.get(id);
  if (!load) throw new InputError(`There is no sample "${id}".`);
  const [, base64] = (await load()).default.split(',');
  const path = join(privateFolder(), `${id}.csv`);
  await writeWhole(path, [gunzipSync(Buffer.from(base64, 'base64'))]);
  return path;
}

/** The sample as a real file, which lasts as long as this process. */
export function samplePath(id: string): Promise<string> {
  const path = unpacked.get(id) ?? unpack(id);
  unpacked.set(id, path);
  // The disk may have room the next time.
  path.catch(() => unpacked.delete(id));
  return path;
}
