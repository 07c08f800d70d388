import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/**
 * Shows the address in the user's browser, by way of a private file in `folder`: other users can read a command
 * line, and the address holds the token. Where no browser opens, the printed address remains.
 */
export function openBrowser(address: string, folder: string): void {
  const page = join(folder, 'coppice.html');
  writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${address}">`, { mode: 0o600 });
  spawn(OPENERS[process.platform] ?? 'xdg-open', [page], { detached: true, stdio: 'ignore' })
    .on('error', () => console.error('No browser could be started. Open the address above in one.'))
    .unref();
}
