import { currentTheme, draw } from './draw';
import { shortened, type Drawing } from './style';

type SaveFile = (name: string, bytes: Uint8Array) => unknown;

/** A report has no host to save through, so it leaves that to the browser. */
let saveFile: SaveFile = (name, bytes) => {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'image/png' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
};

export function saveImagesWith(save: SaveFile): void {
  saveFile = save;
}

/** Leaves out what some file system would refuse. */
export const fileNameOf = (title: string, extension: string): string =>
  `${[...title.replace(/[\p{Cc}\s<>:"/\\|?*]+/gu, ' ')].slice(0, 60).join('').trim()}.${extension}`;

export const savePng = (title: string, bytes: Uint8Array): unknown => saveFile(fileNameOf(title, 'png'), bytes);

const WIDTH = 720;
const MARGIN = 20;
const HEADING = 44;
const SCALE = 2;

/** Saves a PNG that stands on its own, with its title and caption, at one size whatever the window's. */
export async function saveImage(drawing: Drawing, title: string, caption: string, height: number): Promise<void> {
  const theme = currentTheme();
  const configuration = drawing(theme);
  Object.assign(configuration.options!, { responsive: false, devicePixelRatio: SCALE });
  const plot = Object.assign(document.createElement('canvas'), { width: WIDTH, height });
  const chart = draw(plot, configuration, theme);

  const image = new OffscreenCanvas(SCALE * (WIDTH + 2 * MARGIN), SCALE * (height + HEADING + 2 * MARGIN));
  const context = image.getContext('2d')!;
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, image.width, image.height);
  context.scale(SCALE, SCALE);
  context.translate(MARGIN, MARGIN);
  context.drawImage(plot, 0, HEADING, WIDTH, height);
  chart.destroy();
  context.fillStyle = theme.text;
  context.font = `600 14px ${theme.font}`;
  context.fillText(shortened(title, 90), 0, 12, WIDTH);
  context.fillStyle = theme.muted;
  context.font = `11px ${theme.font}`;
  context.fillText(caption, 0, 30, WIDTH);

  const blob = await image.convertToBlob({ type: 'image/png' });
  await savePng(title, new Uint8Array(await blob.arrayBuffer()));
}
