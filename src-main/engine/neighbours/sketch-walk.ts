import type { Address } from '../kernels/arena';
import { neighbourKernels, type NeighbourKernels } from '../kernels/neighbours';
import { ownMemory, SCRATCH_BYTES } from '../kernels/own-memory';
import { distanceBetween, lineOf, type SketchIndex } from './index';
import type { Nearest } from './nearest';
import { layersOf, sketch, type Layer } from './sketch';
import { Walk } from './walk';

const MOST_LISTED = 1024;
/** Room for the small indexes of a committee to stay side by side. */
const SHARED_BYTES = 2 ** 25;
const LARGEST = 2 ** 31 - 1;

/** An index's copy in this thread's memory. `rows` and `queries` are by layer. */
interface Resident {
  list: Address;
  rows: Address[];
  queries: Address[];
}

let kernels: NeighbourKernels | undefined;
let residents = new WeakMap<SketchIndex, Resident>();
let used = SCRATCH_BYTES;

function reserve(bytes: number): Address {
  const address = used;
  used += Math.ceil(bytes / 64) * 64;
  ownMemory(used);
  return address;
}

/** Copies equal rows in the given order. In the tree's, those that one query reads lie on few pages. */
function copyIn({ buffer, byteOffset, byteLength }: ArrayBufferView, order: ArrayLike<number>): Address {
  const address = reserve(byteLength);
  const memory = new Uint8Array(ownMemory().buffer, address, byteLength);
  const line = byteLength / order.length;
  for (let slot = 0; slot < order.length; slot++)
    memory.set(new Uint8Array(buffer, byteOffset + order[slot] * line, line), slot * line);
  return address;
}

/** Kernels read only their own memory. An index is copied there when it is first searched, and stays until others push it out. */
function residentOf(index: SketchIndex): Resident {
  if (!residents.has(index)) {
    if (used > SHARED_BYTES) [residents, used] = [new WeakMap(), SCRATCH_BYTES];
    const finer = [...index.finer, ...(index.points instanceof Uint8Array ? [index.points] : [])];
    residents.set(index, {
      list: reserve(128 + 8 * MOST_LISTED) + 64,
      queries: [index.blocks, ...finer].map(() => reserve(2 * index.width + 64)),
      rows: [copyIn(index.blocks, [0]), ...finer.map((rows) => copyIn(rows, index.tree.order))],
    });
  }
  return residents.get(index)!;
}

/** Scans a leaf's coarse sketches, sifts the survivors by each finer layer, and measures in full only those that are left. */
export class SketchWalk extends Walk {
  private readonly at: Resident;
  private readonly layers: Layer[];
  /** The last layer, where the points are bytes. */
  private readonly byteLayer: Layer | null;
  /** By layer: the present query, and the distance beyond which a point cannot get in. */
  private readonly asked: (Int16Array | Uint8ClampedArray)[];
  private readonly limits: Int32Array;
  private readonly list: Int32Array;
  private readonly ownLength: Int32Array;
  private readonly pairs: number;
  private queries: Float64Array = new Float64Array();
  private sketches: Int16Array[] = [];
  private query = 0;
  /** While the finest sketches stand in for the points: each point that was offered, and then its sketch's distance. */
  private shortlist: number[] | null = null;

  constructor(
    private readonly index: SketchIndex,
    nearest: Nearest,
  ) {
    const bytes = index.points instanceof Uint8Array;
    const layers = layersOf(index, index.frame, bytes);
    super(index.tree, layers[0].width, index.squared, nearest);
    this.byteLayer = bytes ? { width: index.width, step: 1, slack: 0 } : null;
    this.layers = this.byteLayer ? [...layers, this.byteLayer] : layers;
    this.at = residentOf(index);
    kernels ??= neighbourKernels(ownMemory());
    const { buffer } = ownMemory();
    this.asked = this.layers.map((layer, place) =>
      layer === this.byteLayer
        ? new Uint8ClampedArray(buffer, this.at.queries[place], lineOf(layer.width, 1)).fill(0)
        : new Int16Array(buffer, this.at.queries[place], lineOf(layer.width, 2)),
    );
    this.limits = new Int32Array(this.layers.length);
    this.list = new Int32Array(buffer, this.at.list, 2 * MOST_LISTED);
    this.pairs = Math.ceil(layers[0].width / 2);
    this.ownLength = new Int32Array(buffer, this.at.queries[0] + 4 * this.pairs, 1);
  }

  load(queries: Float64Array): void {
    const { index } = this;
    const layers = this.layers.filter((layer) => layer !== this.byteLayer);
    this.queries = queries;
    this.sketches = layers.map(({ width }) => new Int16Array((queries.length / index.width) * lineOf(width, 2)));
    sketch(index, index.frame, layers, queries, this.sketches, 0);
  }

  locate(query: number): void {
    const { place, sketches } = this;
    for (let i = 0; i < place.length; i++) place[i] = sketches[0][query * this.asked[0].length + i];
  }

  override find(query: number): void {
    const { asked, byteLayer, queries, squared } = this;
    this.query = query;
    this.sketches.forEach((cells, layer) => {
      const line = asked[layer].length;
      asked[layer].set(cells.subarray(query * line, (query + 1) * line));
    });
    let squares = 0;
    for (let i = 0; i < this.place.length; i++) squares += asked[0][i] * asked[0][i];
    this.ownLength[0] = squares;
    if (byteLayer) {
      // A query that is not made of bytes is rounded to them, and how far that moves it is the slack.
      const { width } = byteLayer;
      asked.at(-1)!.set(queries.subarray(query * width, (query + 1) * width));
      const moved = distanceBetween(squared, width, asked.at(-1)!, 0, queries, query * width);
      byteLayer.slack = moved && 1 + (squared ? Math.sqrt(moved) : moved);
    }
    if (!byteLayer && this.layers.length > 1 && this.findBySketches(query)) return;
    this.limits.fill(LARGEST);
    super.find(query);
  }

  /**
   * Most points that get in are pushed out again, and a wide one is dear to measure. So this goes by the finest sketches, and
   * measures only those that are close at the end. It fails where a sketch misleads, as that of an outlier may.
   */
  private findBySketches(query: number): boolean {
    const { nearest, limits } = this;
    const shortlist: number[] = (this.shortlist = []);
    limits.fill(LARGEST);
    super.find(query);
    this.shortlist = null;
    const searched = this.radiusAround(nearest.distances[nearest.k - 1]);
    const limit = limits[limits.length - 1];
    nearest.clear();
    for (let i = 0; i < shortlist.length; i += 2)
      if (shortlist[i + 1] <= limit) nearest.offer(shortlist[i], this.distanceTo(shortlist[i]));
    if (!(this.lengthOf(nearest.limit) <= searched)) return false;
    nearest.sort();
    return true;
  }

  protected measure(start: number, end: number): void {
    const { at, asked, limits, list, squared, layers, byteLayer } = this;
    const last = layers.length - 1;
    for (let from = start; from < end; from += MOST_LISTED) {
      const to = Math.min(end, from + MOST_LISTED);
      let count = kernels!.scanBlocks(squared, at.rows[0], this.pairs, from, to, at.queries[0], limits[0], at.list);
      for (let layer = 1; layer <= last && count > 0; layer++) {
        const bytes = layers[layer] === byteLayer;
        count = kernels!.siftRows(
          squared,
          bytes,
          at.rows[layer],
          asked[layer].byteLength,
          at.queries[layer],
          limits[layer],
          at.list,
          count,
        );
      }
      for (let i = 0; i < count; i++)
        if (list[2 * i + 1] <= limits[last]) this.offer(this.tree.order[list[2 * i]], list[2 * i + 1]);
    }
  }

  private offer(point: number, measured: number): void {
    const { nearest, squared, layers, shortlist } = this;
    shortlist?.push(point, measured);
    const distance = shortlist || this.byteLayer?.slack === 0 ? measured : this.distanceTo(point);
    if (!nearest.offer(point, distance) || nearest.limit === Infinity) return;
    const radius = shortlist ? this.radiusAround(nearest.limit) : this.lengthOf(nearest.limit);
    for (let layer = 0; layer < layers.length; layer++) {
      const steps = radius / layers[layer].step + layers[layer].slack;
      this.limits[layer] = Math.min(LARGEST, 1 + (squared ? steps * steps : steps));
    }
    this.limit = this.limits[0];
  }

  private distanceTo(point: number): number {
    const { points, width } = this.index;
    const line = lineOf(width, points.BYTES_PER_ELEMENT);
    return distanceBetween(this.squared, width, points, point * line, this.queries, this.query * width);
  }

  private lengthOf(distance: number): number {
    return this.squared ? Math.sqrt(distance) : distance;
  }

  /** How far a point can be whose finest sketch is at that distance, unless it or the query was drawn in. */
  private radiusAround(measured: number): number {
    const { step, slack } = this.layers[this.layers.length - 1];
    return (this.lengthOf(measured) + slack) * step;
  }
}
