import { counted } from '$shared/format';
import { formatBytes } from '$shared/resources';
import { cachePlace } from '../../../app/runtime/resources';
import { cacheUse, clearCache } from '../../../io/cache/folder';
import type { Outcome } from '../output/terminal';

export function cache(clear = false): Outcome {
  const place = cachePlace();
  const before = cacheUse(place);
  if (clear) clearCache(place);
  const held = `${counted(before.tables, 'table')}, ${formatBytes(before.bytes)}`;
  return {
    json: cacheUse(place),
    lines: [place.folder, clear ? `Removed ${held}.` : `${held} of at most ${formatBytes(place.mostBytes)}.`],
    warnings: [],
  };
}
