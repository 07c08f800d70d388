import { DistinctCounter } from '../../engine/table/distinct-counter';
import type { Mark } from './numbers';
import type { Plan } from './plan';
import { spellingOf } from './spelling';
import type { Entry, Tally } from './tally';
import { isMissingValue } from './words';

/** About what an entry takes, beside its characters. */
const ENTRY_BYTES = 150;
/** These are kept whatever the room, so that it never decides whether a column is categories. */
const FEWEST_TEXTS = 12_000;
/** So many more stray words are kept among numbers or dates, to be named in notices. */
const LATE_STRAYS = 1000;

export interface Tallied extends Tally {
  /** The places of the entries that stand in for texts that there was no room for. */
  standIns: number[];
  /** About how many different texts those were. */
  unkept: number;
}

interface Crowd {
  ofValues: boolean;
  strays: number;
  /** The levels of the same column in another file, which are always kept. */
  known: Set<string>;
  /** By spelling. */
  standIns: Map<string, { text: string; place?: number }>;
  counter: DistinctCounter;
}

export const expectsDates = ({ choice, known }: Plan): boolean => (choice ?? known)?.type === 'date';

const meansMissing = (text: string): boolean => text === '' || (text.length < 10 && isMissingValue(text));

function hashOf(text: string): number {
  let high = 0;
  let low = 0;
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x9e3779b1) + 1;
    low = Math.imul(low ^ (low >>> 13) ^ text.charCodeAt(at), 0x85ebca6b) + 1;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/**
 * Joins the tallies of a column's drafts, in the order of the file, within `room` bytes. Once that is used up, a new
 * text is counted with a stand-in: one for each way to spell a number or date, and one for all words.
 */
export class WholeTally {
  readonly state: Tallied;
  private readonly places = new Map<string, number>();
  private crowd?: Crowd;

  constructor(
    private readonly plan: Plan,
    mark: Mark,
    private room: number,
  ) {
    const { name } = plan;
    this.state = { name, mark, entries: [], plainRows: 0, largest: 0, markShown: false, standIns: [], unkept: 0 };
  }

  /** Returns the place of the entry that now counts the text. */
  enter(text: string, rows: number, firstLine: number): number {
    const place = this.places.get(text) ?? this.placeFor({ text, rows: 0, firstLine });
    this.state.entries[place].rows += rows;
    return place;
  }

  private placeFor(entry: Entry): number {
    const { state } = this;
    const { text } = entry;
    if (this.room > 0 || state.entries.length < FEWEST_TEXTS || meansMissing(text)) return this.keep(entry);
    const crowd: Crowd = (this.crowd ??= {
      ofValues: this.holdsValues(),
      strays: 0,
      known: new Set(this.plan.known?.type === 'text' ? [] : this.plan.known?.levels),
      standIns: new Map(),
      counter: new DistinctCounter(),
    });
    if (crowd.known.has(text)) return this.keep(entry);
    const spelling = (crowd.ofValues && spellingOf(text, expectsDates(this.plan))) || '';
    if (crowd.ofValues && !spelling && crowd.strays++ < LATE_STRAYS) return this.keep(entry);
    const standIn = crowd.standIns.get(spelling);
    if (!standIn) {
      // The first of its spelling is kept and lends its text to the stand-in, which so makes no level of its own.
      crowd.standIns.set(spelling, { text });
      return this.keep(entry);
    }
    if (standIn.place === undefined) {
      standIn.place = state.entries.push({ ...entry, text: standIn.text }) - 1;
      state.standIns.push(standIn.place);
    }
    crowd.counter.add(hashOf(text), 1);
    state.unkept = crowd.counter.count;
    return standIn.place;
  }

  private keep(entry: Entry): number {
    // A longer text is a view into its piece of the file, and would keep all of that in memory.
    const text = entry.text.length < 13 ? entry.text : Buffer.from(entry.text).toString();
    this.room -= ENTRY_BYTES + 2 * text.length;
    this.places.set(text, this.state.entries.length);
    return this.state.entries.push({ ...entry, text }) - 1;
  }

  /** Spellings are slow to work out, and of no use among names or identifiers. */
  private holdsValues(): boolean {
    const type = (this.plan.choice ?? this.plan.known)?.type;
    if (type) return type === 'numeric' || type === 'date';
    return this.state.entries.slice(0, 100).some(({ text }) => spellingOf(text, false));
  }
}
