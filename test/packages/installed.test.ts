// Installs the working tree as a user would, from a tarball and from git, and uses each copy from outside any checkout.
import { execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { chromiumOnPath } from '../../.ci/chromium.mjs';
import { inProject } from '../../.ci/set-up.mjs';
import { samplePath } from '../../src-main/io/samples';
import { newFolder } from '../unit/io/support';
import { plainEnvironment, run } from './support';

const folder = newFolder();
const repository = join(folder, 'repository');
const sources = { git: `git+${pathToFileURL(repository).href}` };

beforeAll(() => {
  const files = run(inProject(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (file && existsSync(inProject(file))) cpSync(inProject(file), join(repository, file));
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=', 'commit', '-m', 'The working tree');

  run(repository, 'npm', 'ci', '--prefer-offline');
  expect(existsSync(join(repository, 'dist')), 'npm ci leaves the build to what follows').toBe(false);
  sources.tarball = join(repository, run(repository, 'npm', 'pack').trim().split('\n').at(-1));
  for (const made of ['dist', 'node_modules']) rmSync(join(repository, made), { recursive: true });
});

/** Each gives the installed command. */
const PLACES = {
  global(home, source) {
    run(home, 'npm', 'install', '--prefer-offline', '--global', '--prefix', home, source);
    return join(home, 'bin/coppice');
  },
  local(home, source) {
    writeFileSync(join(home, 'package.json'), '{}');
    run(home, 'npm', 'install', '--prefer-offline', source);
    return join(home, 'node_modules/.bin/coppice');
  },
};

async function expectAppInBrowser(home, coppice) {
  // With nothing on PATH, no browser of the user's is opened.
  const env = { ...plainEnvironment, PATH: home, COPPICE_USER_DATA: join(home, 'user') };
  const server = spawn(process.execPath, [coppice, 'glass.csv'], { cwd: home, env });
  onTestFinished(() => void server.kill());
  const [[address], [notice]] = await Promise.all(
    [server.stdout, server.stderr].map((output) => once(createInterface(output), 'line')),
  );
  expect(notice).toContain('"coppice install-electron" fetches it');
  const browser = await chromium.launch({ executablePath: chromiumOnPath() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole('banner').getByText('214 rows').waitFor();
}

/** Serves Electron's own installer a release whose binary only prints its arguments. */
async function mirror() {
  const program = [strToU8('#!/bin/sh\nprintf "%s\\n" "$@"'), { os: 3, attrs: 0o100755 << 16 }];
  const zip = zipSync({ electron: program });
  const server = createServer(({ url }, response) => {
    const name = `electron-${url.split('/')[1]}-linux-${process.arch}.zip`;
    response.end(url.endsWith('.zip') ? zip : `${createHash('sha256').update(zip).digest('hex')} *${name}\n`);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { ELECTRON_MIRROR: `http://127.0.0.1:${server.address().port}/`, electron_use_remote_checksums: '1' };
}

async function expectElectronStarted(home, coppice) {
  const places = { COPPICE_USER_DATA: join(home, 'user'), electron_config_cache: join(home, 'downloads') };
  const options = { cwd: home, env: { ...plainEnvironment, ...places, ...(await mirror()) }, timeout: 300_000 };
  await promisify(execFile)(coppice, ['install-electron'], options);
  const [app, file] = (await promisify(execFile)(coppice, ['glass.csv'], options)).stdout.split('\n');
  expect(file).toBe(realpathSync(join(home, 'glass.csv')));
  expect(existsSync(join(app, JSON.parse(readFileSync(join(app, 'package.json'), 'utf8')).main))).toBe(true);
}

test.each([
  ['tarball', 'global'],
  ['tarball', 'local'],
  ['git', 'global'],
  ['git', 'local'],
])('from a %s, a %s install compares, reports and opens the app', async (source, place) => {
  const home = newFolder();
  const coppice = PLACES[place](home, sources[source]);
  const installed = join(realpathSync(coppice), '../../..');
  expect(readdirSync(installed).sort()).toEqual(['README.md', 'dist', 'package.json']);
  expect(existsSync(join(installed, 'dist/NOTICES.txt'))).toBe(true);

  cpSync(await samplePath('glass'), join(home, 'glass.csv'));
  const question = ['glass.csv', '--target', 'type', '--set', 'trees=20', '--no-cache'];
  expect(run(home, coppice, 'compare', ...question, '--report', 'glass.html')).toMatch(/Boosting/);
  expect(readFileSync(join(home, 'glass.html'), 'utf8')).toContain('Random forest');
  await expectAppInBrowser(home, coppice);
  await expectElectronStarted(home, coppice);
});
