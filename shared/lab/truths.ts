/** Functions of x from 0 to 1. Each stays within about 1 of zero, so that a noise means the same for all. */
export const TRUTHS = {
  wave: { label: 'Sine wave', at: (x) => Math.sin(2 * Math.PI * x) },
  line: { label: 'Straight line', at: (x) => 2 * x - 1 },
  parabola: { label: 'Parabola', at: (x) => 8 * (x - 0.5) ** 2 - 1 },
  peak: { label: 'Narrow peak', at: (x) => 2 * Math.exp(-(((x - 0.5) / 0.08) ** 2)) - 1 },
  steps: { label: 'Steps', at: (x) => (x < 0.305 ? -1 : x < 0.705 ? 1 : 0) },
  chirp: { label: 'Quickening wave', at: (x) => Math.sin(6 * Math.PI * x * x) },
} satisfies Record<string, { label: string; at(x: number): number }>;

export type TruthName = keyof typeof TRUTHS;

export const TRUTH_NAMES = Object.keys(TRUTHS) as TruthName[];
