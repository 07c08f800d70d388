import { expect, test } from 'vitest';
import { decode, encode } from '$shared/wire';

test('what Electron can clone crosses the WebSocket unchanged', () => {
  const message = {
    cells: Float64Array.of(NaN, -0),
    odd: [undefined, NaN, -Infinity],
    text: '</script>',
    map: new Map([[1, 2n]]),
  };
  expect(decode(encode(message))).toStrictEqual(message);
});

const shared = new SharedArrayBuffer(8);

test.each([
  ['a proxy', new Proxy({}, {})],
  ['a function', () => {}],
  ['a shared buffer', shared],
  ['a view of one', new Int32Array(shared)],
  ['a view inside a map', new Map([['key', new Int32Array(shared)]])],
])('%s is refused, however deep', (_name, value) => {
  expect(() => encode({ outer: [{ value }] })).toThrow(/could not be cloned|Shared memory/);
});
