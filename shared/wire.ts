import { parse, stringify } from 'devalue';
import { cloneAcrossProcesses } from './cloning';

/** The addresses of the browser host, relative to its page. */
export const ROUTES = { socket: 'socket', upload: 'upload', download: 'download' };

/** A message as text for a WebSocket. Unlike JSON it keeps typed arrays, NaN and undefined. */
export const encode = (message: unknown): string => stringify(cloneAcrossProcesses(message));

export const decode = (text: string): unknown => parse(text);
