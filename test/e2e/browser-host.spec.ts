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

test('the page comes with its policy, and nothing outside its folder is served', async ({ host }) => {
  const { address, home, ask } = host;
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/$/);
  expect((await ask(home)).headers['content-security-policy']).toContain("default-src 'none'");
  expect((await ask(home, { headers: { host: 'localhost:8000' } })).status).toBe(200);

  for (const path of ['../main/cli.mjs', '%2e%2e/main/cli.mjs', '..%2fmain/cli.mjs', '%', '%00']) {
    expect((await ask(home + path)).status, path).toBe(404);
  }
  expect((await ask(home, { headers: { range: 'bytes=9-2' } })).status).toBe(200);
});

test('every route refuses a wrong token, origin or host name, and a refusal uses nothing up', async ({ host }) => {
  const { home, origin, port, ask, socket } = host;
  const path = (await ask(`${home}download?name=a.csv`, { headers: { origin }, body: ' ' })).text;
  writeFileSync(path, 'x\n1\n');
  const from = (name) => ({ host: `${name}:${port}`, origin: `http://${name}:${port}` });
  const wrong = [
    ...['/', `/${'0'.repeat(48)}/`, `${home.slice(0, -2)}/`].map((start) => [start, { origin }]),
    ...['http://site.invalid', 'http://127.0.0.1:1', 'null'].map((origin) => [home, { origin }]),
    ...['site.invalid', 'localhost.site.invalid'].map((name) => [home, from(name)]),
  ];
  // A page that only reads sends no origin.
  const wrongToWrite = [...wrong, [home, {}]];
  const routes = [
    ['', 200],
    ['index.html', 200],
    [`print-${crypto.randomUUID()}`, 404],
    [`download?${new URLSearchParams({ path })}`, 200],
    ['download?name=a.csv', 200, ' '],
    ['upload?name=a.csv', 200, 'x\n1\n'],
  ];
  for (const [route, status, body] of routes) {
    for (const [start, headers] of body ? wrongToWrite : wrong)
      expect((await ask(start + route, { headers, body })).status, JSON.stringify([start, route, headers])).toBe(403);
    expect((await ask(home + route, { headers: { origin }, body })).status, route).toBe(status);
  }
  for (const [start, headers] of wrongToWrite)
    expect((await once(socket(`${start}socket`, { headers }), 'error'))[0].message).toContain('403');
});

test('nonsense on a socket ends only that one', async ({ host }) => {
  const { home, origin, socket, ask } = host;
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
  const upload = (name) =>
    ask(`${home}upload?${new URLSearchParams({ name })}`, { headers: { origin }, body: 'x\n1\n' });
  const path = (await upload('my table?.csv')).text;
  expect([basename(path), readFileSync(path, 'utf8')]).toEqual(['my table?.csv', 'x\n1\n']);
  expect((await upload('my table?.csv')).text).toBe(path);
  for (const name of ['../out.csv', '..', '']) expect((await upload(name)).status, name).toBe(400);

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
