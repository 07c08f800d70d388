/** Turns a decision value into log odds. */
export interface Sigmoid {
  slope: number;
  offset: number;
}

/** Held-out rows with much the same decision value, and the share of them, by weight, that are of the second class. */
export interface CalibrationGroup {
  decision: number;
  share: number;
  rows: number;
}

/** One machine: for a pair of classes, or for a number. */
export interface MachineView {
  /** Their codes. Decision values above zero speak for the second. */
  classes?: [number, number];
  /** Counts of the learning rows by decision value, for each of the two classes; or of all by residual. The end bins are open. */
  histogram: { from: number; binWidth: number; counts: number[][] };
  /** The margin, or the tube, reaches this far to each side of zero. */
  margin: number;
  calibration?: { sigmoid: Sigmoid; groups: CalibrationGroup[]; error: number };
  /** Of a linear machine: the largest changes in its answer for one standard deviation of a term. */
  weights?: { name: string; value: number }[];
}

/** Learning rows by their part in the model. A row that is `beyond` the margin or tube of any machine counts there. */
export interface SupportCount {
  /** A class's code; 0 for a number. */
  group: number;
  on: number;
  beyond: number;
  unused: number;
}

export interface SvmDetails {
  /** The pairs that are hardest to tell apart come first, and the easiest of very many are left out. */
  machines: MachineView[];
  machineCount: number;
  /** Whether residuals and weights are in the logarithm of the target. */
  logged: boolean;
  support: SupportCount[];
}
