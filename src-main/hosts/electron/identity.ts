/** The installers and the running app have to agree on it, or Windows shows a pinned Coppice twice in the taskbar. */
export const APP_ID = 'app.coppice.workbench';
