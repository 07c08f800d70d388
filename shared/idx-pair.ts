/** What the two names of a pair, such as `t10k-images-idx3-ubyte.gz` and `t10k-labels.idx1-ubyte`, have in common. */
const stemOf = (name: string): string => name.replace(/images|labels|idx\d|\.gz$/gi, '').replace(/[-._]/g, '');

export const isNamedAsIdx = (name: string): boolean => /(images|labels).*idx\d/i.test(name);

/** Whether the names are those of an IDX file of images and of its labels, in either order. */
export const areIdxPair = (one: string, other: string): boolean =>
  [one, other].every(isNamedAsIdx) && /labels/i.test(one) !== /labels/i.test(other) && stemOf(one) === stemOf(other);
