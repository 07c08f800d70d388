import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port passes, since a tunnel may forward from another one. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/**
 * Keeps out other users of the machine, and other sites in the user's browser. The token is the first part of every
 * path; a cookie would also be sent to every other server on loopback.
 */
export class Guard {
  readonly prefix = `/${randomBytes(24).toString('hex')}/`;

  /** The request's address below the token, or null if it is refused. */
  admit({ url = '', method, headers: { host = '', origin, upgrade } }: IncomingMessage): string | null {
    const reads = (method === 'GET' || method === 'HEAD') && upgrade === undefined;
    const ownPage = origin === undefined ? reads : origin === `http://${host}`;
    const given = Buffer.from(url.slice(0, this.prefix.length));
    const hasToken = given.length === this.prefix.length && timingSafeEqual(given, Buffer.from(this.prefix));
    return LOOPBACK_HOST.test(host) && ownPage && hasToken ? url.slice(this.prefix.length) : null;
  }
}
