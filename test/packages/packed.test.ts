// Packs the app for Linux around a placeholder for Electron's binary, and runs it from there on the stand-in.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractAll, listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { build } from 'electron-builder';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '$shared/rpc';
import { inProject } from '../../.ci/set-up.mjs';
import { loadBuiltMain } from '../unit/hosts/fake-electron';
import { newFolder } from '../unit/io/support';
import { run } from './support';

/** The mark by which the fuses are found, the wire's version and length, and the fuses as Electron ships them. */
const PLACEHOLDER = '#!/bin/sh\ndL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011';

const folder = newFolder();
const packed = join(folder, 'release/linux-unpacked');
const archive = join(packed, 'resources/app.asar');

beforeAll(() => {
  const electron = join(folder, 'electron');
  mkdirSync(join(electron, 'resources'), { recursive: true });
  writeFileSync(join(electron, 'electron'), PLACEHOLDER, { mode: 0o755 });
  const places = [`-c.electronDist=${electron}`, `-c.directories.output=${join(folder, 'release')}`];
  // The script that comes before it would build a second time.
  run(inProject(''), 'npm', 'run', 'dist', '--ignore-scripts', '--', '--linux', 'dir', '--x64', ...places);
});

test('the fuses are flipped', async () => {
  const wire = await getCurrentFuseWire(join(packed, 'coppice'));
  const on = Array.from({ length: 9 }, (_, fuse) => fuse).filter((fuse) => String.fromCharCode(wire[fuse]) === '1');
  // The last spares WebAssembly its bounds checks, and the library has no name for it.
  expect(on).toEqual([FuseV1Options.EnableEmbeddedAsarIntegrityValidation, FuseV1Options.OnlyLoadAppFromAsar, 8]);
});

test('the archive holds the build alone, and the utility process lies beside it', () => {
  const entries = listPackage(archive, { isPack: false });
  expect(entries.filter((entry) => !entry.startsWith('/dist'))).toEqual(['/package.json']);
  const unpacked = readdirSync(`${archive}.unpacked/dist/main`);
  expect(unpacked).toEqual(expect.arrayContaining(['worker.mjs', 'thread.mjs']));
  expect(entries).toContain('/dist/main/electron.mjs');
  expect(unpacked).not.toContain('electron.mjs');
});

test('the notices hold the licences of the font and of libraries from every bundle', () => {
  const notices = readFileSync(join(packed, 'resources/NOTICES.txt'), 'utf8');
  for (const name of ['@fontsource-variable/inter', 'svelte', 'chart.js', 'bits-ui', 'zod', 'hyparquet', 'commander'])
    expect(notices).toContain(`-\n${name} `);
  expect(notices).toMatch(/SIL OPEN FONT LICENSE/i);
});

test('the packed app opens every sample, fits models on two threads and saves a report', async () => {
  vi.stubEnv('COPPICE_THREADS', '2');
  const home = newFolder();
  const electron = await loadBuiltMain(home, {
    layOut(copy) {
      extractAll(archive, copy);
      cpSync(`${archive}.unpacked`, `${copy}.unpacked`, { recursive: true });
    },
  });
  onTestFinished(() => void electron.app.emit('will-quit'));
  electron.becomeReady();
  const until = (check) => vi.waitFor(check, { timeout: 120_000 });
  await until(() => expect(electron.windows).toHaveLength(1));
  const [{ page, webContents }] = electron.windows;
  const html = await (await electron.protocol.handle.mock.lastCall[1](webContents.senderFrame)).text();
  expect(html).toContain('<script type="module"');

  const state = {};
  const main = connect(page.coppice, { changed: (parts) => Object.assign(state, parts) });
  Object.assign(state, await main.state());
  for (const { id, rows, target } of state.samples.toReversed()) {
    await main.openSample(id);
    await until(() => expect(state).toMatchObject({ data: { summary: { rows } }, design: { target } }));
  }
  await main.run();
  await until(() => expect(state.jobs).toEqual([]));
  // Boosting's histograms exist only as WebAssembly, and every fit runs on the threads.
  const errorOf = (wanted) => state.models.find(({ kind }) => kind === wanted).result.cv.metrics.error.value;
  for (const kind of ['tree', 'forest', 'boosting']) expect(errorOf(kind)).toBeLessThan(errorOf('baseline') - 0.03);
  expect(electron.utilityProcess.fork.mock.calls.map(([script]) => script)).toEqual([
    expect.stringMatching(/app\.asar\.unpacked.dist.main.worker\.mjs$/),
  ]);

  await main.saveReport(join(home, 'report.html'), 'html');
  expect(readFileSync(join(home, 'report.html'), 'utf8')).toContain('Seniority');
});

// The programs that write these two files are downloads, so the builder is stopped just before it calls them.
test('the deb and the AppImage get a launcher that opens projects, and the deb its icon and publisher', async () => {
  vi.stubEnv('COPPICE_MAINTAINER', 'The maintainer');
  vi.stubEnv('COPPICE_HOMEPAGE', 'https://site.invalid');
  const { default: config } = await import('../../electron.config');
  const launchers = [];
  let deb, types;
  await build({
    projectDir: inProject(''),
    linux: [],
    x64: true,
    prepackaged: packed,
    config: { ...config, directories: { output: join(folder, 'installers') } },
    async effectiveOptionComputed(options) {
      launchers.push(options.desktop ?? readFileSync(options[1], 'utf8'));
      if (options.desktop) return true;
      [deb] = options;
      types = readFileSync(deb.find((file) => file.endsWith('/mime/packages/coppice.xml')).split('=')[0], 'utf8');
      return true;
    },
  });
  expect(launchers).toHaveLength(2);
  for (const launcher of launchers) {
    expect(launcher).toMatch(/^MimeType=text\/csv;.*application\/x-coppice;/m);
    expect(launcher).toMatch(/^Exec=.* %U$/m);
    expect(launcher).toContain('StartupWMClass=coppice\n');
  }
  expect(types).toContain('<glob pattern="*.coppice"/>');
  expect(deb.join(' ')).toMatch(/--maintainer The maintainer .*--url https:\/\/site\.invalid/);
  expect(deb).toContain(`${inProject(config.icon)}=/usr/share/icons/hicolor/512x512/apps/coppice.png`);
});
