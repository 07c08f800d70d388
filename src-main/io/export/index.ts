import { InputError } from '$shared/errors';
import {
  MOST_COPIED_BYTES,
  type Exported,
  type ExportFormat,
  type ExportOptions,
  type ExportUse,
} from '$shared/export';
import { defineTask } from '../../engine/run';
import { writeWhole } from '../files';
import { loadModel } from '../model/file';
import type { Portable } from './portable/form';

const PREVIEWED = { lines: 150, characters: 400 };

interface Writer {
  write(portable: Portable, options: ExportOptions): string | Uint8Array;
  outputs(portable: Portable): string[];
}

/** Loaded when they are wanted, since they and their libraries would slow the start of every thread. */
const WRITERS: Record<ExportFormat, () => Promise<Writer>> = {
  async sql() {
    const [{ toSql }, { outputsOf }] = await Promise.all([import('./sql'), import('./portable')]);
    return { write: (portable, { dialect, table }) => toSql(portable, dialect, table), outputs: outputsOf };
  },
  onnx: () => import('./onnx').then(({ toOnnx, onnxOutputsOf }) => ({ write: toOnnx, outputs: onnxOutputsOf })),
  pmml: () => import('./pmml').then(({ toPmml, pmmlOutputsOf }) => ({ write: toPmml, outputs: pmmlOutputsOf })),
};

function startOf(text: string): string {
  const lines = text.trimEnd().split('\n', PREVIEWED.lines + 1);
  const cut = (line: string): string =>
    line.length > PREVIEWED.characters ? `${line.slice(0, PREVIEWED.characters)}…` : line;
  return lines.map((line, place) => (place < PREVIEWED.lines ? cut(line) : '…')).join('\n');
}

/** All of an export is made before any is written, so a refusal leaves no file. */
export const exportTask = defineTask(
  'export',
  async (input: { modelPath: string; options: ExportOptions; use: ExportUse }, context): Promise<Exported> => {
    const { modelPath, options, use } = input;
    const writer = await WRITERS[options.format]();
    const { portableOf } = await import('./portable');
    const portable = portableOf(await loadModel(modelPath));
    context.advance(0.4);
    const content = writer.write(portable, options);
    context.advance(0.5);
    const bytes = Buffer.byteLength(content);
    const inputs = portable.inputs.map(({ name, type }) => ({ name, type }));
    const exported = { bytes, inputs, outputs: writer.outputs(portable) };
    if (typeof use === 'object') await writeWhole(use.path, [content]);
    if (typeof use === 'object' || options.format === 'onnx') return exported;
    if (use === 'copy' && bytes > MOST_COPIED_BYTES) throw new InputError('This is too long to copy. Save it instead.');
    const text = Buffer.from(content).toString('utf8', 0, MOST_COPIED_BYTES);
    return { ...exported, text: use === 'copy' ? text : startOf(text) };
  },
);
