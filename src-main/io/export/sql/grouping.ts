/** Engines limit the depth of an expression, and the arguments of a function. */
const MOST_PARTS = 32;

/** Joins any number of parts, a few at a time. A lone part stays as it is. */
export function nested(parts: string[], join: (some: string[]) => string): string {
  if (parts.length === 1) return parts[0];
  if (parts.length <= MOST_PARTS) return join(parts);
  const groups = Array.from({ length: Math.ceil(parts.length / MOST_PARTS) }, (_, group) =>
    nested(parts.slice(group * MOST_PARTS, (group + 1) * MOST_PARTS), join),
  );
  return nested(groups, join);
}

/** Of at least one part. */
export const added = (parts: string[]): string =>
  nested(parts, (some) => `(${some.join(some.length > 3 ? '\n+ ' : ' + ')})`);

export const applied = (name: string, parts: string[]): string =>
  nested(parts, (some) => `${name}(${some.join(', ')})`);
