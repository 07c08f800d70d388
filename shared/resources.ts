import { InputError } from './errors';
import { formatNumber } from './format';

export const MEGABYTE = 1e6;

/** The processes take about half of this before they hold any data. */
export const LEAST_MEMORY = 500 * MEGABYTE;

/** What the user has fixed of the machine's use; whatever is absent has its default. */
export interface Limits {
  memory?: number;
  cache?: boolean;
}

export interface CachePlace {
  folder: string;
  mostBytes: number;
}

/** What the utility process is started with. */
export interface Resources {
  threads: number;
  /** The bytes that all processes together may hold. */
  memory: number;
  cache: CachePlace | null;
}

export interface CacheUse extends CachePlace {
  tables: number;
  bytes: number;
}

/** What the window's settings show. */
export interface Storage {
  memory: number;
  /** What `memory` is unless the user sets it. */
  usualMemory: number;
  cache: CacheUse;
  caching: boolean;
}

const UNITS = new Map(Object.entries({ m: 1e6, g: 1e9, t: 1e12, mi: 2 ** 20, gi: 2 ** 30, ti: 2 ** 40 }));

/** "750 MB", "1.5 GB". */
export const formatBytes = (bytes: number): string =>
  bytes < 1e9 ? `${formatNumber(bytes / 1e6, 3)} MB` : `${formatNumber(bytes / 1e9, 3)} GB`;

export function parseBytes(what: string, text: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) *([mgt]i?)b?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.round(Number(number) * (UNITS.get(unit) ?? NaN));
  if (!Number.isSafeInteger(bytes)) throw new InputError(`${what} must be a size such as 750MB or 4GB, not "${text}".`);
  return bytes;
}

export function parseMemory(what: string, text: string): number {
  const bytes = parseBytes(what, text);
  if (bytes < LEAST_MEMORY) throw new InputError(`${what} must be at least ${formatBytes(LEAST_MEMORY)}, not ${text}.`);
  return bytes;
}

/** Why a utility process ended, and the exit code by which it says so. */
export const OUT_OF_MEMORY = 'out of memory';
export const OUT_OF_MEMORY_CODE = 75;

export const exitInWords = (code: number | null): string =>
  code === OUT_OF_MEMORY_CODE ? OUT_OF_MEMORY : `exit code ${code}`;
