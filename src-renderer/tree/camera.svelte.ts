import { select, type Selection } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { CARD, heightOf, PITCH, type Layout, type Placed, type Size, type Viewport } from './layout';

const MARGIN = 20;
/** From afar, the root's caption is written above it. */
const HEADROOM = 34;
const LARGEST = 2.5;
/** The smallest scale at which a tree is first shown, and the one under which its cards give way to marks. */
const COMFORTABLE = 0.8;
const LEGIBLE = 0.62;
/** Pixels. A branch narrower than this is drawn as one stroke. */
const GRAIN = 8;
const CAPTIONED_PITCH = 52;

const clamp = (value: number, a: number, b: number): number =>
  Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));

/** What part of the layout the window shows, and the gestures that change it. */
export class Camera {
  window = $state.raw<DOMRectReadOnly>();
  readonly width = $derived(this.window?.width ?? 0);
  readonly height = $derived(this.window?.height ?? 0);
  /** Where the user has put the camera. Until then it keeps the tree fitted to the window. */
  private chosen = $state.raw<ZoomTransform | null>(null);
  readonly transform = $derived.by(() => (this.chosen ? this.confined(this.chosen) : this.fitted()));

  private surface?: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly gestures = zoom<SVGSVGElement, unknown>()
    .clickDistance(4)
    .extent(() => [
      [0, 0],
      [this.width, this.height],
    ])
    .constrain((wanted) => this.confined(this.steadied(wanted)))
    .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => (this.chosen = transform));

  constructor(private readonly layout: () => Layout) {}

  readonly attach = (element: SVGSVGElement): void => {
    this.surface = select(element).call(this.gestures).on('dblclick.zoom', null);
    // A gesture starts from what the element holds.
    $effect(() => {
      this.gestures.scaleExtent([Math.min(this.transform.k, this.fittingScale(), LEGIBLE), LARGEST]);
      this.surface!.property('__zoom', this.transform);
    });
  };

  /** What the window holds while text is easy to read. */
  get room(): Size {
    const within = (pixels: number): number => Math.max(1, pixels) / COMFORTABLE;
    return { width: within(this.width - 2 * MARGIN), height: within(this.height - HEADROOM - MARGIN) };
  }

  get distant(): boolean {
    return this.transform.k < LEGIBLE;
  }

  get pitch(): number {
    return this.pitchAt(this.transform.k);
  }

  get viewport(): Viewport {
    const { transform, pitch } = this;
    return {
      left: transform.invertX(0),
      right: transform.invertX(this.width),
      top: transform.invertY(0) / pitch - 1,
      bottom: transform.invertY(this.height) / pitch,
      grain: GRAIN / transform.k,
    };
  }

  /** Whether some of the tree is outside the window. */
  get cropped(): boolean {
    const { x, y, k } = this.transform;
    const { width, root } = this.layout();
    return x < 0 || y < 0 || x + k * width > this.width || y + k * heightOf(root.deepest, this.pitch) > this.height;
  }

  fit(): void {
    this.chosen = null;
  }

  /** Stops fitting, so that the view stays as it is when the layout changes. */
  hold(): void {
    this.chosen = this.transform;
  }

  zoomBy(factor: number): void {
    if (this.surface) this.gestures.scaleBy(this.surface, factor);
  }

  private fitted(): ZoomTransform {
    const k = this.fittingScale();
    const spare = this.height - k * heightOf(this.layout().root.deepest, this.pitchAt(k));
    return zoomIdentity.translate((this.width - k * this.layout().width) / 2, Math.max(HEADROOM, spare / 3)).scale(k);
  }

  /** The pitch changes with the scale, so a plain zoom would let the level under the pointer slide away. */
  private steadied(wanted: ZoomTransform): ZoomTransform {
    const { y, k } = this.transform;
    if (Math.abs(wanted.k - k) < 1e-9 * k) return wanted;
    const pivot = (y * wanted.k - wanted.y * k) / (wanted.k - k);
    const level = (pivot - y) / (k * this.pitch);
    return zoomIdentity.translate(wanted.x, pivot - level * wanted.k * this.pitchAt(wanted.k)).scale(wanted.k);
  }

  centreOn(x: number, level: number): void {
    const { k } = this.transform;
    this.moveTo(this.width / 2 - k * x, this.height / 2 - k * level * this.pitch, k);
  }

  /** Follows a node that a new layout has moved, so that it stays where it was on screen. */
  follow(before: Placed, after: Placed): void {
    if (!this.chosen) return;
    const { x, y, k } = this.chosen;
    this.moveTo(x + k * (before.x - after.x), y, k);
  }

  /** Moves as little as shows the node and its children, first coming close enough to read them. */
  reveal(placed: Placed, withChildren = false): void {
    if (this.distant) return this.moveTo(this.width / 2 - placed.x, this.height / 2 - placed.depth * PITCH, 1);
    let { x, y } = this.transform;
    const { k } = this.transform;
    for (const { x: middle, depth } of [...(withChildren ? placed.children : []), placed]) {
      x = clamp(x, MARGIN - k * (middle - CARD.width / 2), this.width - MARGIN - k * (middle + CARD.width / 2));
      y = clamp(y, MARGIN - k * depth * this.pitch, this.height - MARGIN - k * heightOf(depth, this.pitch));
    }
    if (x !== this.transform.x || y !== this.transform.y) this.moveTo(x, y, k);
  }

  /** From afar the levels share out the window's height, whatever the scale across. */
  private pitchAt(k: number): number {
    const filling = ((this.height - HEADROOM - MARGIN) / k - heightOf(0)) / Math.max(1, this.layout().root.deepest);
    // Closer than the whole tree, levels part further, until captions fit between them.
    const parted = Math.min(CAPTIONED_PITCH / k, filling * Math.sqrt(k / this.fittingScale()));
    const [least, most] = [k < LEGIBLE ? 0 : PITCH, Math.max(PITCH, (PITCH * COMFORTABLE) / k)];
    return clamp(Math.max(filling, parted, 1), least, most);
  }

  private fittingScale(): number {
    const { width, height } = this.layout();
    const { room } = this;
    const [across, down] = [(COMFORTABLE * room.width) / width, (COMFORTABLE * room.height) / height];
    // Marks are low, so a tree that is too deep for cards can still use the window's width.
    return Math.min(1.15, across, Math.max(down, 0.99 * LEGIBLE));
  }

  /** The tree cannot be dragged out of the window. */
  private confined({ x, y, k }: ZoomTransform): ZoomTransform {
    const { width, root } = this.layout();
    const left = clamp(x, MARGIN, this.width - MARGIN - k * width);
    const top = clamp(y, HEADROOM, this.height - MARGIN - k * heightOf(root.deepest, this.pitchAt(k)));
    return zoomIdentity.translate(left, top).scale(k);
  }

  private moveTo(x: number, y: number, k: number): void {
    this.chosen = this.confined(zoomIdentity.translate(x, y).scale(k));
  }
}
