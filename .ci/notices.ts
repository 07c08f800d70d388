import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';

interface Library {
  name: string;
  version: string;
  text?: string;
}

const LIST = 'libraries.json';

const HEADING = `Coppice contains the libraries and the font below, each under its own licence.
Those of Electron and Chromium are in LICENSE.electron.txt and LICENSES.chromium.html, which come with an installed app.`;

/** For a package that has no licence file. The build fails rather than ship a library without its notice. */
function licenceInReadme(name: string): string {
  const readme = readFileSync(join('node_modules', name, 'README.md'), 'utf8');
  const start = readme.search(/^#* *licen[cs]e/im);
  if (start < 0) throw new Error(`No licence was found for ${name}.`);
  return readme.slice(start).trim();
}

const noticeOf = ({ name, version, text = licenceInReadme(name) }: Library): string => `${name} ${version}\n\n${text}`;

/** Vite lists the packages in each bundle. This gathers the lists into the one file at `path`. */
export function licenceNotices(path: string): Plugin {
  const notices = new Set<string>();
  return {
    name: 'licence-notices',
    apply: 'build',
    sharedDuringBuild: true,
    config: () => ({ build: { license: { fileName: LIST } } }),
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const list = bundle[LIST];
        if (list.type !== 'asset') return;
        for (const library of JSON.parse(String(list.source)) as Library[]) notices.add(noticeOf(library));
        delete bundle[LIST];
      },
    },
    writeBundle: () => writeFile(path, `${[HEADING, ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n`)}\n`),
  };
}
