import { freeName } from '../columns/names';

/** The names in one file. The user's columns keep theirs, and ours give way. */
export class Names {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(reserved: string[]) {
    this.taken = new Set(reserved);
  }

  claim(wanted: string): string {
    const count = (this.counts.get(wanted) ?? 0) + 1;
    const name = freeName(wanted, this.taken, Math.max(2, count));
    this.counts.set(wanted, count);
    this.taken.add(name);
    return name;
  }
}
