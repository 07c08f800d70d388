import type { Bridge } from '$shared/protocol';
import { browserBridge } from './browser-bridge';

declare global {
  interface Window {
    /** Set by Electron's preload. */
    coppice?: Bridge<File>;
  }
}

export const bridge: Bridge<File> = window.coppice ?? browserBridge();
