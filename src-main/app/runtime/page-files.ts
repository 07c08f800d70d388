import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { builtFile } from './installation';

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff2', 'font/woff2'],
]);

/** The policy lets the page reach nothing but its own host. */
const PAGE_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "frame-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

/** A report brings a policy of its own, which allows only its script, and the window may frame it. */
const PRINT_HEADERS = {
  ...PAGE_HEADERS,
  'Content-Security-Policy': "frame-ancestors 'self'",
  'Content-Type': CONTENT_TYPES.get('.html')!,
};

const toPrint = new Map<string, string>();

/** Returns an address at which the page can be fetched once. */
export function offerToPrint(page: string): string {
  const address = `print-${randomUUID()}`;
  toPrint.clear();
  toPrint.set(address, page);
  return address;
}

/** A file of the window's page as both hosts send it, by its part of the address. Null if the page has no such file. */
export async function pageFile(address: string): Promise<{ body: Uint8Array; headers: Record<string, string> } | null> {
  const page = toPrint.get(address);
  if (toPrint.delete(address)) return { body: Buffer.from(page!), headers: PRINT_HEADERS };
  const root = builtFile('window');
  try {
    const path = join(root, decodeURIComponent(address.split(/[?#]/)[0]) || 'index.html');
    if (!path.startsWith(root + sep)) return null;
    const type = CONTENT_TYPES.get(extname(path)) ?? 'application/octet-stream';
    return { body: await readFile(path), headers: { ...PAGE_HEADERS, 'Content-Type': type } };
  } catch {
    return null;
  }
}
