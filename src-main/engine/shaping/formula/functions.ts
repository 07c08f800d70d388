import type { FunctionName } from '$shared/formula-functions';
import { placesIn, type Compute } from '../frame';
import { arithmetic } from './operators';
import { FormulaError } from './parse';
import { alike, as, byLevel, constant, rowWise, type Call, type Term } from './term';

interface Definition {
  takes(count: number): boolean;
  make(call: Call): Term;
}

const one = (count: number): boolean => count === 1;
const two = (count: number): boolean => count === 2;
const several = (count: number): boolean => count >= 2;

/** Where a condition is missing, so is the result. */
function choice({ parts, span }: Call): Term {
  const isTest = (place: number): boolean => place % 2 === 0 && place < parts.length - 1;
  const tests = parts.filter((_, place) => isTest(place)).map((test) => as('condition', test));
  const values = alike(parts.filter((_, place) => !isTest(place)));
  const compute: Compute = (frame) => {
    const cells = values[tests.length].compute(frame).slice();
    for (let place = tests.length - 1; place >= 0; place--) {
      const [test, value] = [tests[place].compute(frame), values[place].compute(frame)];
      for (let i = 0; i < cells.length; i++) if (test[i] !== 0) cells[i] = test[i] === 1 ? value[i] : NaN;
    }
    return cells;
  };
  return { kind: values[0].kind, levels: values[0].levels, span, compute };
}

/** Combines values of one kind from left to right. */
function folded(values: Term[], { span }: Call, rule: (a: number, b: number) => number): Term {
  const [{ kind, levels }] = values;
  return { ...values.reduce((left, right) => rowWise(kind, [left, right], span, rule)), levels };
}

function extreme(rule: (a: number, b: number) => number): Definition {
  const dated = ({ parts }: Call): boolean => parts.some(({ kind }) => kind === 'date');
  return {
    takes: several,
    make: (call) =>
      folded(
        call.parts.map((part) => as(dated(call) ? 'date' : 'number', part)),
        call,
        rule,
      ),
  };
}

/** The nudge rounds 1.005 as it is written, though its double lies just under. */
function round(value: number, decimals: number): number {
  const scale = 10 ** Math.abs(Math.trunc(decimals));
  const scaled = Math.abs(decimals < 0 ? value / scale : value * scale);
  const whole = Math.sign(value) * Math.round(scaled < 1e14 ? scaled * (1 + Number.EPSILON) : scaled);
  return decimals < 0 ? whole * scale : whole / scale;
}

const ofNumber = (rule: (value: number) => number): Definition => ({ takes: one, make: arithmetic(rule) });

const ofDate = (part: (date: Date) => number): Definition => ({
  takes: one,
  make: ({ parts, span }) => rowWise('number', [as('date', parts[0])], span, (time) => part(new Date(time))),
});

function respelled({ parts, span }: Call, spell: (level: string) => string): Term {
  const text = as('text', parts[0]);
  const names = text.levels.map(spell);
  const levels = [...new Set(names)].filter(Boolean).sort();
  return { ...byLevel('text', text, placesIn(levels, names), span), levels };
}

function cut(take: (characters: string[], count: number) => string[]): Definition {
  const make = (call: Call): Term => {
    const { literal: count, span } = call.parts[1];
    if (typeof count !== 'number' || !Number.isInteger(count) || count < 1)
      throw new FormulaError('A whole number of characters is needed here, such as 2.', span);
    return respelled(call, (level) =>
      take([...level], count)
        .join('')
        .trim(),
    );
  };
  return { takes: two, make };
}

function contains({ parts: [text, part], span }: Call): Term {
  if (typeof part.literal !== 'string') throw new FormulaError('A text in quotes is needed here.', part.span);
  const wanted = part.literal.toLowerCase();
  const found = as('text', text).levels.map((level) => +level.toLowerCase().includes(wanted));
  return byLevel('condition', text, found, span);
}

export const FUNCTIONS: Record<FunctionName, Definition> = {
  if: { takes: (count) => count >= 3 && count % 2 === 1, make: choice },
  isMissing: { takes: one, make: ({ parts, span }) => rowWise('condition', parts, span, (a) => +(a !== a)) },
  ifMissing: { takes: several, make: (call) => folded(alike(call.parts), call, (a, b) => (a === a ? a : b)) },
  round: {
    takes: (count) => one(count) || two(count),
    make: (call) => arithmetic(round)({ ...call, parts: [...call.parts, constant('number', 0, call.span)] }),
  },
  floor: ofNumber(Math.floor),
  ceiling: ofNumber(Math.ceil),
  abs: ofNumber(Math.abs),
  min: extreme(Math.min),
  max: extreme(Math.max),
  mod: { takes: two, make: arithmetic((a, b) => a - b * Math.floor(a / b)) },
  sqrt: ofNumber(Math.sqrt),
  log: ofNumber(Math.log),
  ln: ofNumber(Math.log),
  log10: ofNumber(Math.log10),
  exp: ofNumber(Math.exp),
  year: ofDate((date) => date.getUTCFullYear()),
  quarter: ofDate((date) => Math.floor(date.getUTCMonth() / 3) + 1),
  month: ofDate((date) => date.getUTCMonth() + 1),
  day: ofDate((date) => date.getUTCDate()),
  weekday: ofDate((date) => ((date.getUTCDay() + 6) % 7) + 1),
  hour: ofDate((date) => date.getUTCHours()),
  contains: { takes: two, make: contains },
  left: cut((characters, count) => characters.slice(0, count)),
  right: cut((characters, count) => characters.slice(-count)),
  lower: { takes: one, make: (call) => respelled(call, (level) => level.toLowerCase()) },
  length: {
    takes: one,
    make: ({ parts: [text], span }) =>
      byLevel(
        'number',
        text,
        as('text', text).levels.map((level) => [...level].length),
        span,
      ),
  },
};
