/** Turns CSS colours into hexadecimal ones as the page now shows them, since a file has no tokens and editors know no `color-mix`. */
export function plainColours(): (colour: string) => string {
  const known = new Map<string, string>();
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  const page = getComputedStyle(document.documentElement);
  return (colour) => {
    if (!known.has(colour)) {
      pixel.fillStyle = colour.replace(/var\((.+?)\)/g, (_, token: string) => page.getPropertyValue(token));
      pixel.fillRect(0, 0, 1, 1);
      const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
      known.set(colour, `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`);
    }
    return known.get(colour)!;
  };
}
