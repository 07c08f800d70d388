// Kept apart from the product's own arithmetic, which the tests check with it.

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

export const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));

/** A standard normal draw, by Box and Muller. */
export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
