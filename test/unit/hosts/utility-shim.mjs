// Runs a script under Node as Electron's utility process would: `utility-shim.mjs SCRIPT ARGUMENTS...`.
import { EventEmitter } from 'node:events';
import { pathToFileURL } from 'node:url';

const send = process.send.bind(process);
const port = new EventEmitter();
const early = [];

port.postMessage = (message) => {
  // Node's own serialiser would quietly copy a view of shared memory.
  const refuseShared = (_key, value) => {
    if ((value?.buffer ?? value) instanceof SharedArrayBuffer) throw new Error('An object could not be cloned.');
    return ArrayBuffer.isView(value) ? null : value;
  };
  JSON.stringify(message, refuseShared);
  send({ message: structuredClone(message) });
};
// Messages queue until the first listener is attached, and arrive wrapped in an event.
const deliver = () =>
  port.listenerCount('message') && early.splice(0).forEach((data) => port.emit('message', { data, ports: [] }));
port.on('newListener', () => setImmediate(deliver));
process.on('message', ({ message }) => {
  early.push(message);
  deliver();
});

process.on('unhandledRejection', (error) => console.warn(error));
process.on('disconnect', () => process.exit());
process.parentPort = port;
process.send = undefined;
process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1]).href);
