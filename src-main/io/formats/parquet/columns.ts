import { isUtf8 } from 'node:buffer';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { dateText, numberText, timeText, type Field } from '../typed';

const NOT_FLAT = new Set(['BSON', 'INTERVAL', 'GEOMETRY', 'GEOGRAPHY', 'VARIANT']);
const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

export interface Column extends Field {
  /** The library decodes its values as the very numbers that they stand for. */
  plain?: boolean;
  /** Is given whatever the library decodes for the column, but no null. */
  text(value: never): string;
}

export const isFlat = ({ children, element }: SchemaTree): boolean =>
  children.length === 0 &&
  element.repetition_type !== 'REPEATED' &&
  !NOT_FLAT.has(element.logical_type?.type ?? element.converted_type ?? '');

function decimalText(stored: number | bigint | Uint8Array, scale: number): string {
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : stored;
  return scale === 0 ? String(whole) : numberText(Number(`${whole}e${-scale}`));
}

/** Older programs store text as bare bytes. */
function bytesText(value: string | Uint8Array): string {
  return typeof value === 'string' ? value : Buffer.from(value).toString(isUtf8(value) ? 'utf8' : 'hex');
}

/** Takes from the element those annotations under which the library would round a decimal, or parse JSON. */
export function columnOf(element: SchemaElement): Column {
  const { name, type, logical_type: logical, converted_type: converted } = element;
  if (typeof name !== 'string') throw new Error('a column has no name');
  const kind = logical?.type ?? converted ?? '';
  if (kind === 'DECIMAL' || kind === 'JSON') element.converted_type = element.logical_type = undefined;
  if (kind === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return { name, text: (value: number | bigint | Uint8Array) => decimalText(value, scale) };
  }
  if (kind === 'DATE') element.converted_type = kind;
  if (kind === 'DATE' || kind.startsWith('TIMESTAMP') || type === 'INT96')
    return { name, type: 'date', text: (value: Date) => dateText(value.getTime()) };
  if (kind.startsWith('TIME')) {
    const unit = logical?.type === 'TIME' ? logical.unit : kind === 'TIME_MILLIS' ? 'MILLIS' : 'MICROS';
    return { name, type: 'text', text: (value: number | bigint) => timeText(Number(value) / PER_MILLISECOND[unit]) };
  }
  if (type === 'FLOAT' || type === 'DOUBLE' || kind === 'FLOAT16')
    return { name, type: 'numeric', plain: true, text: numberText };
  return type?.endsWith('BYTE_ARRAY')
    ? { name, type: 'text', text: bytesText }
    : { name, plain: type !== 'BOOLEAN', text: String };
}
