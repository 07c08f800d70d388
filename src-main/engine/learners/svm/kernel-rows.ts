import { roundUp } from '$shared/numbers';
import { layOut, type Address } from '../../kernels/arena';
import { quartetBytes, radialForm, radialKernels, type RadialKernels } from '../../kernels/svm';
import { Team } from '../../team';
import type { Problem } from './dual';

/** The most rows that are wanted at one time. */
export const MOST_MEMBERS = 512;
/** The cache fills a memory of the size that is reused, or for a large problem takes this much. */
const SMALL_BYTES = 2 ** 27;
export const LARGE_CACHE_BYTES = 2 ** 28;
/** Rows that are computed between two looks at whether the job was cancelled. */
const ROWS_AT_ONCE = 64;
/** Arithmetic that is worth waking another thread for. */
const WORTH_SHARING = 200_000;
const ADDED_AT_ONCE = 2048;

/** Where the kernel values of up to `count` points are kept. A thread that helps needs no more than this. */
export interface Site {
  memory: WebAssembly.Memory;
  board: Int32Array;
  count: number;
  width: number;
}

type Part = 'form' | 'points' | 'panels' | 'residuals' | 'centres' | 'quartets' | 'fresh' | 'rows' | 'amounts';
type SolverPart = 'members' | 'boxes' | 'slopes' | 'scratch';

function layoutOf(count: number, width: number): { at: Record<Part | SolverPart, Address>; bytes: number } {
  const points = 4 * roundUp(count, 8) * (width + 1);
  const list = 4 * MOST_MEMBERS;
  return layOut({
    form: 16,
    points,
    panels: points,
    residuals: 8 * roundUp(count, 8),
    centres: list,
    quartets: quartetBytes(ROWS_AT_ONCE, width),
    fresh: list,
    rows: list,
    amounts: 2 * list,
    members: list,
    boxes: 6 * list,
    slopes: list,
    scratch: list * (MOST_MEMBERS + 2),
  });
}

/** One more cache line keeps rows whose length is a power of two from competing for the same lines. */
const rowBytesOf = (count: number): number => 4 * roundUp(count, 16) + 64;

export function radialBytes(count: number, width: number): number {
  const { bytes } = layoutOf(count, width);
  const whole = count * rowBytesOf(count);
  if (bytes + whole <= SMALL_BYTES) return bytes + whole;
  return bytes + Math.min(whole, Math.max(LARGE_CACHE_BYTES, 2 * MOST_MEMBERS * rowBytesOf(count)));
}

/** Each item is a range of the points, so no value depends on which thread computed it. */
export function teamAt({ memory, board, count, width }: Site, kernels = radialKernels(memory)): Team<'fill' | 'add'> {
  const { at } = layoutOf(count, width);
  const form = new Float64Array(memory.buffer, at.form, 2);
  const span = spanOf(width);
  return new Team(board, {
    fill(item, args) {
      const [first, from] = [4 * args[0], item * span];
      const to = Math.min(count, from + span);
      kernels.radialRows(at.quartets, at.fresh + first, args[1], at.panels, width, from, to, form[0], !!form[1]);
    },
    add(item, args) {
      const from = item * ADDED_AT_ONCE;
      kernels.addRows(at.rows, at.amounts, args[0], at.residuals, from, Math.min(count, from + ADDED_AT_ONCE));
    },
  });
}

/** As many points as stay in the nearer caches while all the centres pass over them. */
const spanOf = (width: number): number => roundUp(Math.min(512, 32_768 / (width + 1)), 16);

/** The rows of a kernel matrix, computed in batches when first wanted and kept while there is room. */
export class KernelRows {
  readonly kernels: RadialKernels;
  readonly at: Record<Part | SolverPart, Address>;
  /** By row: the target, less the machine's decision without its intercept. */
  readonly residuals: Float64Array;

  private readonly team: Team<'fill' | 'add'>;
  private readonly words: Uint32Array;
  private readonly amounts: Float64Array;
  private readonly cache: Address;
  private readonly slotOf: Int32Array;
  private readonly rowIn: Int32Array;
  /** By slot: the last `fetch` that wanted it, and whether it has been wanted again since the hand passed. */
  private readonly wantedAt: Int32Array;
  private readonly wantedAgain: Uint8Array;
  private readonly direct: boolean;
  private fetches = 0;
  private hand = 0;

  constructor(
    private readonly site: Site,
    { points, places }: Problem,
    gamma: number,
  ) {
    const { memory, count, width } = site;
    const { at, bytes } = layoutOf(count, width);
    const slots = Math.min(count, Math.floor((memory.buffer.byteLength - bytes) / rowBytesOf(count)));
    const kernels = (this.kernels = radialKernels(memory));
    [this.at, this.cache] = [at, bytes];
    this.team = teamAt(site, kernels);
    this.words = new Uint32Array(memory.buffer);
    this.residuals = new Float64Array(memory.buffer, at.residuals, count);
    this.amounts = new Float64Array(memory.buffer, at.amounts, MOST_MEMBERS);
    this.slotOf = new Int32Array(count).fill(-1);
    this.rowIn = new Int32Array(slots).fill(-1);
    this.wantedAt = new Int32Array(slots);
    this.wantedAgain = new Uint8Array(slots);

    const own = new Float32Array(memory.buffer, at.points, roundUp(count, 8) * (width + 1));
    places.forEach((place, row) => own.set(points.subarray(place * width, (place + 1) * width), row * (width + 1)));
    own.fill(0, count * (width + 1));
    const longest = kernels.squareLengths(at.points, count, width);
    kernels.toPanels(at.points, roundUp(count, 8), width, at.panels);
    const [rate, direct] = radialForm(gamma, longest);
    this.direct = direct;
    new Float64Array(memory.buffer, at.form, 2).set([rate, +direct]);
  }

  /** Lists the addresses of these rows at `at.rows`. They hold until the next call. */
  fetch(rows: number[], pause: () => void): void {
    const { words, at, slotOf } = this;
    const { count, width } = this.site;
    const [centres, fresh] = [at.centres / 4, at.fresh / 4];
    this.fetches++;
    for (const row of rows) {
      if (slotOf[row] < 0) continue;
      this.wantedAt[slotOf[row]] = this.fetches;
      this.wantedAgain[slotOf[row]] = 1;
    }
    let missing = 0;
    for (const row of rows) {
      if (slotOf[row] >= 0) continue;
      this.claimSlot(row);
      words[centres + missing] = at.points + 4 * (width + 1) * row;
      words[fresh + missing++] = this.addressOf(row);
    }
    for (const list of [centres, fresh])
      words.fill(words[list + missing - 1], list + missing, list + roundUp(missing, 4));
    for (let first = 0; first < missing; first += ROWS_AT_ONCE) {
      const batch = Math.min(ROWS_AT_ONCE, missing - first);
      this.kernels.toQuartets(at.centres + 4 * first, batch, width, at.quartets, this.direct);
      this.team.run(
        'fill',
        Math.ceil(count / spanOf(width)),
        batch * count * (width + 16) > 4 * WORTH_SHARING,
        first,
        batch,
      );
      pause();
    }
    for (let place = 0; place < roundUp(rows.length, 4); place++)
      words[at.rows / 4 + place] = this.addressOf(rows[Math.min(place, rows.length - 1)]);
  }

  /** Brings the residuals up to date with changes in the coefficients of some rows. */
  applyChanges(rows: number[], changes: number[], pause: () => void): void {
    const { count } = this.site;
    for (let first = 0; first < rows.length; first += MOST_MEMBERS) {
      const batch = rows.slice(first, first + MOST_MEMBERS);
      this.fetch(batch, pause);
      for (let place = 0; place < roundUp(batch.length, 4); place++)
        this.amounts[place] = place < batch.length ? -changes[first + place] : 0;
      this.team.run('add', Math.ceil(count / ADDED_AT_ONCE), batch.length * count > WORTH_SHARING, batch.length);
    }
  }

  private addressOf(row: number): Address {
    return this.cache + this.slotOf[row] * rowBytesOf(this.site.count);
  }

  /** The clock rule: a hand goes round the slots, and spares once any that was wanted again. */
  private claimSlot(row: number): void {
    const { rowIn, wantedAt, wantedAgain } = this;
    let slot = this.hand;
    for (; wantedAt[slot] === this.fetches || wantedAgain[slot]; slot = (slot + 1) % rowIn.length)
      wantedAgain[slot] = 0;
    if (rowIn[slot] >= 0) this.slotOf[rowIn[slot]] = -1;
    rowIn[slot] = row;
    wantedAt[slot] = this.fetches;
    this.slotOf[row] = slot;
    this.hand = (slot + 1) % rowIn.length;
  }
}
