/** The IPC channels between the preload and main. */
export const CHANNELS = {
  message: 'coppice:message',
  chooseTable: 'coppice:choose-table',
  chooseModel: 'coppice:choose-model',
  chooseOutput: 'coppice:choose-output',
  showInMenu: 'coppice:show-in-menu',
  print: 'coppice:print',
  save: 'coppice:save',
  clipboardText: 'coppice:clipboard-text',
};

/** The answer to an `invoke`. An error thrown instead would arrive wrapped in Electron's own words. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; error: string };
