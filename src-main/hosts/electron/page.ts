import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { protocol, session } from 'electron';
import { builtFile } from '../../app/installation';
import { PAGE_HEADERS } from '../../app/page-policy';

const SCHEME = 'app';
export const PAGE_URL = `${SCHEME}://bundle/`;

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff2', 'font/woff2'],
]);

const LOCAL_URLS = [PAGE_URL, 'blob:', 'data:', 'devtools:'];

/** Copying a table to the clipboard is all that the page is allowed. */
const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';

async function pageFile(url: string): Promise<Response> {
  const root = builtFile('window');
  const path = join(root, decodeURIComponent(new URL(url).pathname).replace(/^\/$/, 'index.html'));
  if (!url.startsWith(PAGE_URL) || !path.startsWith(root + sep)) return new Response(null, { status: 403 });
  const type = CONTENT_TYPES.get(extname(path)) ?? 'application/octet-stream';
  return new Response(await readFile(path), { headers: { ...PAGE_HEADERS, 'Content-Type': type } });
}

/** Has to be called before `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Serves the page, and cuts its session off from everything else. */
export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) => pageFile(url).catch(() => new Response(null, { status: 404 })));
  const { defaultSession } = session;
  // The spell checker would fetch dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, grant) => grant(isAllowed(permission)));
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !LOCAL_URLS.some((start) => url.startsWith(start)) }),
  );
}
