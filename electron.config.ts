import type { Configuration } from 'electron-builder';

/** Read by `npm run package`; electron-builder does not find this name by itself. */
const config: Configuration = {
  appId: 'app.coppice.workbench',
  directories: { output: 'release' },
  // Every library is bundled, and none is native.
  files: ['dist/**', '!dist/main/{cli,browser}.mjs', 'package.json'],
  npmRebuild: false,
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
    { ext: 'coppice', name: 'Coppice project', mimeType: 'application/x-coppice', role: 'Editor', rank: 'Owner' },
  ],
  // The deb installs the AppArmor profile that the sandbox needs; an AppImage would run without the sandbox.
  linux: {
    target: 'deb',
    category: 'Science',
    syncDesktopName: true,
    mimeTypes: ['text/csv', 'text/tab-separated-values'],
  },
  mac: {
    target: 'dmg',
    category: 'public.app-category.productivity',
    fileAssociations: [{ ext: ['csv', 'tsv', 'xlsx', 'parquet', 'arff'], role: 'Viewer', rank: 'Alternate' }],
  },
  win: { target: 'nsis' },
};

export default config;
