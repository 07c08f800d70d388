const NAMED_COLOURS = 10;
const GOLDEN_ANGLE = 137.508;

/** The CSS colour of the class at this place in the study's list. Beyond the tokens, neighbours differ in hue and lightness. */
export function classColour(index: number): string {
  if (index < NAMED_COLOURS) return `var(--class-${index})`;
  return `hsl(${Math.round(index * GOLDEN_ANGLE) % 360}, 52%, ${[44, 56, 68][index % 3]}%)`;
}
