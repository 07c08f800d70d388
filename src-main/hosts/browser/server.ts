import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { InputError, toFailure } from '$shared/errors';
import { decode, encode, ROUTES } from '$shared/wire';
import type { App } from '../../app/app';
import { pageFile } from '../../app/runtime/page-files';
import { Downloads } from './downloads';
import { Guard } from './guard';
import type { Uploads } from './uploads';

const LOOPBACK = '127.0.0.1';
const INVALID_DATA = 1007;

function answer(response: ServerResponse, status: number, text: string): void {
  response
    .writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff' })
    .end(text);
}

function serveWindow(app: App, socket: WebSocket): void {
  const detach = app.attach({
    send: (message) => socket.send(encode(message)),
    listen: (receive) =>
      socket.on('message', (data: Buffer) => {
        // A message that makes no sense ends its connection, and not the app.
        new Promise((resolve) => resolve(receive(decode(data.toString())))).catch((error: unknown) => {
          console.error(`A window was disconnected: ${toFailure(error).message}`);
          socket.close(INVALID_DATA);
        });
      }),
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', detach);
}

/** Serves the app on loopback and returns its address. Port 0 takes any that is free. */
export async function serve(app: App, uploads: Uploads, port: number): Promise<string> {
  const guard = new Guard();
  const downloads = new Downloads(uploads.folder);
  const sockets = new WebSocketServer({ noServer: true });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const address = guard.admit(request);
    if (address === null) return answer(response, 403, 'Open the whole address that Coppice printed when it started.');
    const [route, query] = address.split('?');
    const given = new URLSearchParams(query);
    if (request.method === 'POST' && route === ROUTES.upload) {
      return answer(response, 200, await uploads.receive(given.get('name') ?? '', request, given.get('beside')));
    }
    if (request.method === 'POST' && route === ROUTES.download)
      return answer(response, 200, await downloads.reserve(given.get('name') ?? ''));
    if (request.method === 'GET' && route === ROUTES.download) return downloads.send(given.get('path') ?? '', response);
    const file = await pageFile(address);
    if (file) response.writeHead(200, file.headers).end(file.body);
    else answer(response, 404, 'Not found.');
  }

  // A large file may take any time to arrive through a tunnel.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    respond(request, response).catch((error: unknown) =>
      answer(response, error instanceof InputError ? 400 : 500, toFailure(error).message),
    );
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (guard.admit(request) !== ROUTES.socket) socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    else sockets.handleUpgrade(request, socket, head, (window) => serveWindow(app, window));
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    throw new InputError(
      `Port ${port} is ${code === 'EACCES' ? 'not allowed' : 'in use'}. Choose another with --port.`,
    );
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${guard.prefix}`;
}
