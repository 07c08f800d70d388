import type { Limits } from '$shared/resources';
import { App } from '../../app/app';
import { Preferences } from '../../app/preferences';
import { userDataFolder } from '../../app/runtime/installation';
import { nodeChild } from '../../app/runtime/node-child';
import { openBrowser } from './open-browser';
import { serve } from './server';
import { Uploads } from './uploads';

export interface BrowserHostOptions extends Limits {
  port?: number;
  threads?: number;
  file?: string;
  openBrowser?: boolean;
}

/** Prints the app's address, and serves it until the process is told to stop. */
export async function startBrowserHost(options: BrowserHostOptions): Promise<void> {
  const uploads = new Uploads();
  const app = new App(nodeChild(options.threads), new Preferences(userDataFolder()), options);
  process.prependListener('exit', () => app.dispose());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

  const address = await serve(app, uploads, options.port ?? 0).catch((error: unknown) => {
    app.dispose();
    throw error;
  });
  console.log(address);
  if (options.file) app.calls.openFile(options.file);
  if (options.openBrowser) openBrowser(address, uploads.folder);
}
