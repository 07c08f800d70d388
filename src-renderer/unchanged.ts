const isComposite = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/**
 * Gives `next`, with each part that equals the same part of `before` replaced by that one. Every message from main is a
 * fresh copy; without this, a step of one model's progress would redraw the charts of all the others.
 */
export function keepingUnchanged<T>(before: unknown, next: T): T {
  if (before === next) return next;
  if (!isComposite(before) || !isComposite(next) || Array.isArray(before) !== Array.isArray(next)) return next;
  const parts: Record<string, unknown> = next;
  const keys = Object.keys(parts);
  let same = keys.length === Object.keys(before).length;
  for (const key of keys) {
    parts[key] = keepingUnchanged(before[key], parts[key]);
    same &&= key in before && Object.is(parts[key], before[key]);
  }
  return same ? (before as T) : next;
}
