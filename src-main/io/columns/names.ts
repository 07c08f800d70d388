import { InputError } from '$shared/errors';
import type { Notice } from '$shared/table';
import { clean, listed, placesBy, quoted } from './words';

export const cleanName = (cell: string): string => clean(cell).replace(/\s+/g, ' ');

export const foldName = (name: string): string => cleanName(name).toLowerCase();

/** The name itself, or else the first of "name (2)", "name (3)" … that is not taken. */
export function freeName(name: string, taken: Set<string>, from = 2): string {
  let free = name;
  for (let copy = from; taken.has(free); copy++) free = `${name} (${copy})`;
  return free;
}

/** Gives every column a name of its own. A name that the file gives once is never changed. */
export function nameColumns(header: string[]): { names: string[]; unnamed: Set<number>; notices: Notice[] } {
  const given = header.map(cleanName);
  const taken = new Set(given);
  const copies = new Map<string, number>();
  const unnamed = new Set<number>();
  const notices: Notice[] = [];
  const names = given.map((name, place) => {
    const copy = (copies.get(name) ?? 0) + 1;
    copies.set(name, copy);
    if (name && copy === 1) return name;
    const made = name ? freeName(name, taken, copy) : freeName(`Column ${place + 1}`, taken);
    taken.add(made);
    if (!name) unnamed.add(place);
    else notices.push({ column: made, message: `${quoted(name)} names two columns; the later is ${quoted(made)}.` });
    return made;
  });
  return { names, unnamed, notices };
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + +(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}

/** A sentence that offers the names nearest to a wrong one. */
function suggestion(wrong: string, names: string[], all: string[]): string {
  const key = foldName(wrong).slice(0, 100);
  const near = names
    .map((name) => ({ name, other: foldName(name).slice(0, 100) }))
    .map(({ name, other }) => ({ name, other, distance: editDistance(key, other) }))
    .filter(({ other, distance }) => distance <= Math.ceil(key.length / 3) || other.includes(key))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, 3)
    .map(({ name }) => quoted(name));
  return near.length > 0 ? `Did you mean ${near.join(' or ')}?` : `Its columns are ${listed(all, 15)}.`;
}

/** The places that each wanted name could mean: as it is spelled, or else whatever its case and the spaces around it. */
export function placesOf(wanted: string[], names: string[]): number[][] {
  const exact = new Map(names.map((name, place) => [name, place]));
  const folded = placesBy(names, foldName);
  const claimed = new Set(wanted.map(cleanName));
  return wanted.map((name) => {
    const place = exact.get(cleanName(name));
    if (place !== undefined) return [place];
    return (folded.get(foldName(name)) ?? []).filter((other) => !claimed.has(names[other]));
  });
}

/** The one place of each wanted name. */
export function findColumns(wanted: string[], names: string[], fileName: string): number[] {
  const places = placesOf(wanted, names).map((alike, index) => {
    if (alike.length <= 1) return alike.at(0) ?? -1;
    const candidates = listed(alike.map((other) => names[other]));
    throw new InputError(
      `${quoted(wanted[index])} could be any of ${candidates} in ${fileName}. Match its letter case.`,
    );
  });
  const absent = wanted.filter((_, index) => places[index] < 0);
  if (absent.length === 0) return places;
  const claimed = new Set(places);
  const unclaimed = names.filter((_, place) => !claimed.has(place));
  const hint = suggestion(absent[0], unclaimed, names);
  throw new InputError(`${fileName} has no column${absent.length > 1 ? 's' : ''} ${listed(absent, 5)}. ${hint}`);
}
