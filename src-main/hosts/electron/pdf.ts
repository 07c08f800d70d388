import { BrowserWindow } from 'electron';
import { writeWhole } from '../../io/files';
import { PAGE_URL } from './page';

/** Prints one of our own pages from a hidden window, which has no bridge. The page sets its paper and margins. */
export async function savePdf(address: string, path: string): Promise<void> {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, contextIsolation: true, spellcheck: false, backgroundThrottling: false },
  });
  try {
    await window.loadURL(PAGE_URL + address);
    // Charts are drawn again once the font is there.
    await window.webContents.executeJavaScript('document.fonts.ready.then(() => {})');
    await writeWhole(path, [await window.webContents.printToPDF({ printBackground: true, preferCSSPageSize: true })]);
  } finally {
    window.destroy();
  }
}
