import { ranges } from '../../../engine/run';
import { isExactNumber, respelled } from '../../columns/level-column';
import { placesBy } from '../../columns/words';
import { literal, missingCell, SPACE } from '../patterns';
import type { Graph, Wire } from './graph';
import { ELEMENTS } from './messages';

// ONNX can neither trim a text nor, in every build, lower its case, so patterns recognise its other spellings.
// A missing text is empty.

/** RE2 matches a large pattern slowly, and refuses a larger one. */
const MOST_ALTERNATIVES = 200;

/** The texts whose lower case is this one. */
export const inAnyCase = (lower: string): string =>
  Array.from(lower, (letter) => {
    const capital = letter.toUpperCase();
    return capital !== letter && capital.toLowerCase() === letter ? `[${literal(letter + capital)}]` : literal(letter);
  }).join('');

function asAnyDecimal(number: string): string {
  const parts = /^(-?)0?(\d*)(?:\.(\d+))?$/.exec(number);
  if (!parts) return literal(number);
  const [, minus, whole, fraction] = parts;
  const sign = number === '0' ? '[+-]?' : minus || '\\+?';
  return `${sign}${whole ? `0*${whole}` : '0+'}${fraction ? `\\.${fraction}0*` : '(?:\\.0+)?'}`;
}

/** A pattern for each level. Levels that share a key are told apart by their own spelling. */
function patternsOf(levels: string[], keyOf: (level: string) => string, loose: (key: string) => string): string[] {
  const groups = placesBy(levels, keyOf);
  return levels.map((level) => (groups.get(keyOf(level))!.length > 1 ? literal(level) : loose(keyOf(level))));
}

export const caseless = (levels: string[]): string[] => patternsOf(levels, (level) => level.toLowerCase(), inAnyCase);

const asRead = (levels: string[]): string[] =>
  patternsOf(levels, respelled, (key) => (isExactNumber(key) ? asAnyDecimal(key) : inAnyCase(key)));

export const matches = (graph: Graph, text: Wire, pattern: string): Wire =>
  graph.node('RegexFullMatch', [text], { pattern: `${SPACE}*(?:${pattern})${SPACE}*` });

/** An integer: 1 for the first level, or 0 for none. `patterns` are by level, and no text may match two. */
export function placeOf(graph: Graph, text: Wire, levels: string[], patterns: string[] = []): Wire {
  const exact = graph.node('LabelEncoder', [text], {
    keys_strings: { strings: ['', ...levels] },
    values_int64s: [0, ...levels.map((_, place) => place + 1)],
    default_int64: 0,
  });
  if (patterns.length === 0) return exact;
  // One match for each binary digit of the place is far quicker than one for each level.
  const digits: Wire[] = [];
  for (let digit = 1; digit <= patterns.length; digit *= 2) {
    const own = patterns.filter((_, place) => (place + 1) & digit);
    const found = ranges(own.length, own.length / MOST_ALTERNATIVES)
      .map(([start, end]) => matches(graph, text, own.slice(start, end).join('|')))
      .reduce((left, right) => graph.do('Or', left, right));
    digits.push(graph.do('Mul', graph.node('Cast', [found], { to: ELEMENTS.integer }), graph.integer(digit)));
  }
  const loose = digits.reduce((sum, digit) => graph.do('Add', sum, digit));
  return graph.do('Where', graph.do('Equal', exact, graph.integer(0)), loose, exact);
}

/** The text at a place that `placeOf` has found, or `text` itself where it found none. */
export const replaced = (graph: Graph, text: Wire, place: Wire, texts: string[]): Wire =>
  graph.do(
    'Where',
    graph.do('Equal', place, graph.integer(0)),
    text,
    graph.do('Gather', graph.constant(['', ...texts]), place),
  );

/** A cell as scoring reads it, except that an unseen one keeps the spaces around it. */
export function readText(graph: Graph, cell: Wire, levels: string[]): Wire {
  const text = graph.do('Where', matches(graph, cell, missingCell(levels)), graph.text(''), cell);
  return replaced(graph, text, placeOf(graph, text, levels, asRead(levels)), levels);
}
