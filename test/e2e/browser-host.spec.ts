import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import { inProject } from '../../.ci/set-up.mjs';
import { test as base, expect } from './fixture';
import { startServer } from './hosts';

const test = base.extend({
  async host({ folder }, use) {
    const server = await startServer(folder);
    const { origin, port, pathname: home } = new URL(server.address);
    async function ask(path, { headers, body } = {}) {
      const method = body === undefined ? 'GET' : 'POST';
      const [response] = await once(request({ host: '127.0.0.1', port, path, method, headers }).end(body), 'response');
      return { status: response.statusCode, headers: response.headers, text: await text(response) };
    }
    const socket = (path, options) => new WebSocket(`ws://127.0.0.1:${port}${path}`, options);
    await use({ ...server, origin, port, home, ask, socket });
    await server.stop();
  },
});

test('the page needs the token and a loopback name, and comes with its policy', async ({ host }) => {
  const { address, home, ask, port } = host;
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/$/);
  expect((await ask(home)).headers['content-security-policy']).toContain("default-src 'none'");
  expect((await ask(home, { headers: { host: 'localhost:8000' } })).status).toBe(200);

  const refused = [
    ask('/'),
    ask('/index.html'),
    ask(`/${'0'.repeat(48)}/`),
    ask(home, { headers: { host: `site.invalid:${port}` } }),
    ask(home, { headers: { host: `localhost.site.invalid:${port}` } }),
    ask(home, { headers: { origin: 'http://site.invalid' } }),
  ];
  for (const { status } of await Promise.all(refused)) expect(status).toBe(403);
  for (const path of ['../main/cli.mjs', '%2e%2e/main/cli.mjs', '..%2fmain/cli.mjs', '%', '%00']) {
    expect((await ask(home + path)).status, path).toBe(404);
  }
  expect((await ask(home, { headers: { range: 'bytes=9-2' } })).status).toBe(200);
});

test('only our own page gets a socket, and nonsense on one ends only that one', async ({ host }) => {
  const { home, origin, socket, ask } = host;
  for (const [path, options] of [
    ['/socket', { origin }],
    [`${home}socket`, {}],
    [`${home}socket`, { origin: 'http://site.invalid' }],
  ]) {
    const [error] = await once(socket(path, options), 'error');
    expect(error.message).toContain('403');
  }
  for (const nonsense of ['{', '[null]']) {
    const own = socket(`${home}socket`, { origin });
    await once(own, 'open');
    own.send(nonsense);
    expect((await once(own, 'close'))[0]).toBe(1007);
  }
  expect((await ask(home)).status).toBe(200);
});

test('an upload keeps its name, stays in a private folder, and is removed at exit', async ({ host, folder }) => {
  test.skip(process.platform === 'win32', 'Windows has no such names, modes or signals.');
  const { home, origin, ask } = host;
  const upload = (name, headers = { origin }) =>
    ask(`${home}upload?${new URLSearchParams({ name })}`, { headers, body: 'x\n1\n' });
  const path = (await upload('my table?.csv')).text;
  expect([basename(path), readFileSync(path, 'utf8')]).toEqual(['my table?.csv', 'x\n1\n']);
  expect((await upload('my table?.csv')).text).toBe(path);
  for (const name of ['../out.csv', '..', '']) expect((await upload(name)).status, name).toBe(400);
  expect((await upload('a.csv', {})).status).toBe(403);

  const uploads = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('coppice-uploads')),
  );
  expect(path.startsWith(uploads)).toBe(true);
  expect(statSync(uploads).mode & 0o777).toBe(0o700);
  await host.stop();
  expect(existsSync(uploads)).toBe(false);
});

test('only a file that was written for the user can be downloaded, and only until it has arrived', async ({
  host: { home, origin, ask },
  file,
}) => {
  const reserve = (name) => ask(`${home}download?${new URLSearchParams({ name })}`, { headers: { origin }, body: ' ' });
  const download = (path) => ask(`${home}download?${new URLSearchParams({ path })}`);
  const path = (await reserve('km/h.csv')).text;
  expect(basename(path)).toBe('km-h.csv');
  writeFileSync(path, 'x\n1\n');
  expect((await download(path)).text).toBe('x\n1\n');
  await expect.poll(() => existsSync(path)).toBe(false);
  expect((await download(file('other.csv', 'x\n2\n'))).status).toBe(400);
});

test('a port that is in use is named', async ({ host, folder }) => {
  await expect(startServer(folder, { args: ['serve', '--port', host.port] })).rejects.toThrow(
    `Exit status 2: error: Port ${host.port} is in use`,
  );
});

test('the user is told when the connection is lost', async ({ app }) => {
  await app.server.stop();
  await expect(app.page.getByRole('alert')).toContainText('The connection to Coppice is lost');
});

test('without Electron, `coppice FILE` says so in one line and serves the file', async ({ folder, file, page }) => {
  test.skip(
    existsSync(inProject('node_modules/electron/path.txt')),
    'Electron is installed, so it would open instead.',
  );
  // With nothing on PATH, no browser of the user's is opened.
  const server = await startServer(folder, { args: [file('glass.csv')], env: { PATH: folder } });
  try {
    await page.goto(server.address);
    await expect(page.getByRole('banner')).toContainText('214 rows');
    expect(server.errors()).toMatch(/^Electron is not installed.*browser\.\n/);
  } finally {
    await server.stop();
  }
});
