/** A fitted loess along each predictor, over a sample of its learning rows. */
export interface LoessPicture {
  /** Whether the targets and curves are logarithms. */
  logged: boolean;
  /** Of the sampled rows. */
  targets: number[];
  /** By predictor. */
  views: LoessView[];
}

export interface LoessView {
  dates: boolean;
  /** Of the sampled rows; null where missing. */
  cells: (number | null)[];
  /** The predictor whose thirds the slices go through. Any further ones are held at the medians of each third's rows. */
  by?: number;
  slices: {
    /** The value of `by`. */
    at: number;
    /** Places in the sample. */
    rows: number[];
    curve: { x: number; y: number }[];
  }[];
}
