import protobuf from 'protobufjs';
import { asBytes } from '../../../engine/memory';

/** The fields of ONNX's messages that an export fills, under the numbers that the standard gives them. */
const SCHEMA = `
  syntax = "proto2";
  message Model {
    optional int64 irVersion = 1;
    optional string producer = 2;
    optional string description = 6;
    optional Graph graph = 7;
    repeated OperatorSet operatorSets = 8;
    repeated Property properties = 14;
  }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Property { optional string key = 1; optional string value = 2; }
  message Graph {
    repeated Node nodes = 1;
    optional string name = 2;
    repeated Tensor constants = 5;
    repeated Port inputs = 11;
    repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1;
    repeated string outputs = 2;
    optional string operator = 4;
    repeated Attribute attributes = 5;
    optional string domain = 7;
  }
  message Attribute {
    optional string name = 1;
    optional int64 integer = 3;
    optional string text = 4;
    optional Tensor tensor = 5;
    repeated int64 integers = 8 [packed = true];
    repeated string strings = 9;
    optional int32 kind = 20;
  }
  message Tensor {
    repeated int64 shape = 1;
    optional int32 element = 2;
    repeated string strings = 6;
    optional string name = 8;
    optional bytes bytes = 9;
  }
  message Port { optional string name = 1; optional Type type = 2; optional string description = 3; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dimensions = 1; }
  message Dimension { optional int64 size = 1; optional string name = 2; }
`;

export const ELEMENTS = { byte: 2, integer: 7, string: 8, double: 11 } as const;
export type Element = keyof typeof ELEMENTS;

export type Cells = Float64Array | BigInt64Array | Uint8Array | string[];

/** A list of numbers is one of integers. Doubles go in tensors, since ONNX's other attributes hold only singles. */
export type Attribute = number | string | number[] | { strings: string[] } | Float64Array | Uint8Array;

export function tensor(cells: Cells, shape = [cells.length], name?: string): object {
  if (Array.isArray(cells)) return { name, shape, element: ELEMENTS.string, strings: cells };
  const element = cells instanceof Float64Array ? 'double' : cells instanceof BigInt64Array ? 'integer' : 'byte';
  return { name, shape, element: ELEMENTS[element], bytes: asBytes(cells) };
}

export function attribute(name: string, value: Attribute): object {
  if (typeof value === 'number') return { name, kind: 2, integer: value };
  if (typeof value === 'string') return { name, kind: 3, text: value };
  if (Array.isArray(value)) return { name, kind: 7, integers: value };
  return 'strings' in value ? { name, kind: 8, ...value } : { name, kind: 4, tensor: tensor(value) };
}

/** An input or output with `width` cells for each of any number of rows. */
export function port(name: string, element: Element, width: number, description?: string): object {
  const shape = { dimensions: [{ name: 'rows' }, { size: width }] };
  return { name, description, type: { tensor: { element: ELEMENTS[element], shape } } };
}

export const encodeModel = (model: object): Uint8Array =>
  protobuf.parse(SCHEMA).root.lookupType('Model').encode(model).finish();
