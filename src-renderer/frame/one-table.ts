import { InputError } from '$shared/errors';
import { areIdxPair } from '$shared/idx-pair';

/** Refuses several files, unless they are the two halves of one table. */
export function oneTable(files: File[], verb: 'Drop' | 'Choose'): [file: File, partner?: File] {
  const [file, partner] = files;
  if (files.length === 1 || (files.length === 2 && areIdxPair(file.name, partner.name))) return [file, partner];
  throw new InputError(`${verb} one file at a time.`);
}
