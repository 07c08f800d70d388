// Installs the working tree as a user would, from a tarball and from git, and uses each copy from outside any checkout.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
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

/** Electron's download gives way to a script that leaves a program which prints its arguments. */
function expectElectronStarted(home, coppice) {
  const installer = createRequire(realpathSync(coppice)).resolve('electron/install.js');
  expect(installer.startsWith(realpathSync(home))).toBe(true);
  mkdirSync(join(installer, '../dist'));
  writeFileSync(join(installer, '../dist/electron'), '#!/bin/sh\nprintf "%s\\n" "$@"', { mode: 0o755 });
  writeFileSync(installer, `require('fs').writeFileSync(__dirname + '/path.txt', 'electron');`);
  run(home, coppice, 'install-electron');
  const [app, file] = run(home, coppice, 'glass.csv').split('\n');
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
  const contents = readdirSync(installed).filter((name) => name !== 'node_modules');
  expect(contents.sort()).toEqual(['README.md', 'dist', 'package.json']);
  expect(existsSync(join(installed, 'dist/NOTICES.txt'))).toBe(true);

  cpSync(await samplePath('glass'), join(home, 'glass.csv'));
  const question = ['glass.csv', '--target', 'type', '--set', 'trees=20', '--no-cache'];
  expect(run(home, coppice, 'compare', ...question, '--report', 'glass.html')).toMatch(/Boosting/);
  expect(readFileSync(join(home, 'glass.html'), 'utf8')).toContain('Random forest');
  await expectAppInBrowser(home, coppice);
  expectElectronStarted(home, coppice);
});
