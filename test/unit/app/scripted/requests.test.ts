import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { act, main, model, sent, state, useScriptedApp } from './support';

useScriptedApp();

describe('requests', () => {
  test('names stay unique, and the window knows a new model by the time it has its id', async () => {
    const id = await main.addModel('tree');
    expect(state.models.at(-1).id).toBe(id);
    await main.copyModel(await main.copyModel(id));
    expect(state.models.slice(4).map(({ name }) => name)).toEqual(['Tree 2', 'Tree 2 copy', 'Tree 2 copy 2']);
  });

  test.each([
    ['Open a table first.', () => main.run()],
    ['no column "z"', () => main.setDesign({ target: 'z' })],
    ['folds must be a whole number from 2 to 100', () => main.setDesign({ folds: 1 })],
    ['seed must be a whole number', () => main.setDesign({ seed: NaN })],
    ['test share must be from 1% to 90%', () => main.setDesign({ test: { kind: 'share', share: 1 } })],
    ['trees must be a whole number', () => main.changeModel(model('forest').id, { name: 'F', settings: { trees: 0 } })],
    ['already named "tree"', () => main.changeModel(model('forest').id, { name: ' tree ' })],
    ['needs a name', () => main.changeModel(model('forest').id, { name: ' ' })],
    ['baseline stays', () => main.removeModel(model('baseline').id)],
    ['already has its baseline', () => main.copyModel(model('baseline').id)],
    ['too many cells', () => main.page({ rowStart: 0, rowEnd: 1e9, columnStart: 0, columnEnd: 9 })],
    ['expected string', () => main.openFile({})],
    ['no sample', () => main.openSample('__proto__')],
  ])('bad input is refused and changes nothing: %s', async (message, call) => {
    const error = await act(call().catch((thrown) => thrown));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
    expect(sent).toEqual([]);
  });
});
