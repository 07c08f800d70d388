import type { Configuration } from 'electron-builder';
import { APP_ID } from './src-main/hosts/electron/identity';

/** A deb has to name these two, and only whoever publishes it knows them. */
const { COPPICE_MAINTAINER: maintainer, COPPICE_HOMEPAGE: homepage } = process.env;
const deb = maintainer && homepage ? ['deb'] : [];
if (process.platform === 'linux' && deb.length === 0)
  console.warn('No deb is made unless COPPICE_MAINTAINER and COPPICE_HOMEPAGE are set.');

/** Read by `npm run dist`; electron-builder does not find this name by itself. */
const config: Configuration = {
  appId: APP_ID,
  icon: 'src-main/hosts/electron/icon.png',
  extraMetadata: homepage ? { homepage } : {},
  directories: { output: 'release' },
  // Every library is bundled, and none is native.
  files: ['dist/**', '!dist/main/{cli,browser}.mjs', '!dist/NOTICES.txt', 'package.json'],
  npmRebuild: false,
  extraResources: [{ from: 'dist/NOTICES.txt', to: 'NOTICES.txt' }],
  // The utility process and its threads, with the chunks that they share with main.
  asarUnpack: ['dist/main/*.mjs', '!dist/main/electron.mjs'],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // Flipping fuses breaks the signature without which Apple silicon starts nothing.
    resetAdHocDarwinSignature: true,
  },
  publish: null,
  fileAssociations: [
    {
      ext: 'coppice',
      name: 'Coppice project',
      description: 'Coppice project',
      mimeType: 'application/x-coppice',
      role: 'Editor',
      rank: 'Owner',
    },
  ],
  linux: {
    target: [...deb, 'AppImage'],
    maintainer,
    category: 'Science',
    synopsis: 'Data-mining workbench',
    syncDesktopName: true,
    mimeTypes: ['text/csv', 'text/tab-separated-values'],
  },
  mac: {
    target: { target: 'dmg', arch: ['arm64', 'x64'] },
    category: 'public.app-category.productivity',
    fileAssociations: [{ ext: ['csv', 'tsv', 'xlsx', 'parquet', 'arff'], role: 'Viewer', rank: 'Alternate' }],
  },
  // Windows is told of no table's extension: the installer would take it over from Excel.
  win: { target: 'nsis' },
  // Asks whether to install for everyone, which needs an administrator.
  nsis: { oneClick: false },
};

export default config;
