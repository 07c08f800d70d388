import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { app, dialog, type BrowserWindow, type FileFilter } from 'electron';
import { InputError } from '$shared/errors';
import { isProjectFile, PROJECT_EXTENSION } from '$shared/project';
import { TABLE_EXTENSIONS } from '$shared/protocol';
import { MODEL_EXTENSION } from '$shared/scoring';
import type { Preferences } from '../../app/preferences';
import { safeFileName } from '../../io/files';

const startFolder = (preferences: Preferences): string => preferences.folder ?? app.getPath('documents');

async function chooseInput(
  window: BrowserWindow,
  preferences: Preferences,
  kinds: FileFilter[],
): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: startFolder(preferences),
    properties: ['openFile'],
    filters: [...kinds, { name: 'All files', extensions: ['*'] }],
  });
  if (canceled) return null;
  preferences.rememberFolderOf(filePaths[0]);
  return filePaths[0];
}

export const chooseTable = (
  window: BrowserWindow,
  preferences: Preferences,
  orProject: boolean,
): Promise<string | null> =>
  chooseInput(window, preferences, [
    ...(orProject
      ? [
          { name: 'Projects and tables', extensions: [PROJECT_EXTENSION, ...TABLE_EXTENSIONS] },
          { name: 'Projects', extensions: [PROJECT_EXTENSION] },
        ]
      : []),
    { name: 'Tables', extensions: TABLE_EXTENSIONS },
  ]);

export const chooseModel = (window: BrowserWindow, preferences: Preferences): Promise<string | null> =>
  chooseInput(window, preferences, [{ name: 'Models', extensions: [MODEL_EXTENSION] }]);

export async function chooseOutput(
  window: BrowserWindow,
  preferences: Preferences,
  suggestedName: string,
): Promise<string | null> {
  const extension = extname(suggestedName);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(startFolder(preferences), safeFileName(suggestedName)),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
    filters: extension ? [{ name: `${extension.slice(1).toUpperCase()} file`, extensions: [extension.slice(1)] }] : [],
  });
  if (canceled) return null;
  // Linux may leave the extension off, and has then not asked about replacing the file that has it.
  const complete = isProjectFile(suggestedName) ? isProjectFile(filePath) : /^\.[a-z]\w*$/i.test(extname(filePath));
  const path = complete ? filePath : filePath + extension;
  if (path !== filePath && existsSync(path)) {
    throw new InputError(`"${path}" already exists. Give the whole name to replace it.`);
  }
  preferences.rememberFolderOf(path);
  return path;
}
