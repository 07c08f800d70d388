import { protocol, session } from 'electron';
import { pageFile } from '../../app/runtime/page-files';

const SCHEME = 'app';
export const PAGE_URL = `${SCHEME}://bundle/`;

const LOCAL_URLS = [PAGE_URL, 'blob:', 'data:', 'devtools:'];

/** Copying a table to the clipboard is all that the page is allowed. */
const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';

async function respond({ url }: Request): Promise<Response> {
  const file = url.startsWith(PAGE_URL) && (await pageFile(url.slice(PAGE_URL.length)));
  return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
}

/** Has to be called before `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Serves the page, and cuts its session off from everything else. */
export function servePage(): void {
  protocol.handle(SCHEME, respond);
  const { defaultSession } = session;
  // The spell checker would fetch dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, grant) => grant(isAllowed(permission)));
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !LOCAL_URLS.some((start) => url.startsWith(start)) }),
  );
}
