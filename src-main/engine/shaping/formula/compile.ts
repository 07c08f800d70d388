import { FORMULA_FUNCTIONS, type FunctionName } from '$shared/formula-functions';
import { nameInFormula } from '$shared/shaping';
import type { Notice } from '$shared/table';
import { named, type Field } from '../frame';
import { FUNCTIONS } from './functions';
import { OPERATORS } from './operators';
import { FormulaError, parseFormula, type Span, type Syntax } from './parse';
import { constant, type Call, type Kind, type Term } from './term';

export interface Formula {
  term: Term;
  /** The columns that it reads. */
  uses: string[];
  notes: Notice[];
}

/** A column of the same name comes first. */
const WORDS = new Map<string, [Kind, number]>([
  ['true', ['condition', 1]],
  ['false', ['condition', 0]],
  ['missing', ['missing', NaN]],
]);
const FUNCTION_NAMES = new Map((Object.keys(FUNCTIONS) as FunctionName[]).map((name) => [name.toLowerCase(), name]));

function noColumn(name: string, fields: Field[], span: Span): FormulaError {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_.]/g, '');
  const holder = fields.find(({ type, levels }) => type !== 'text' && levels.includes(name));
  const near = fields.find((field) => bare(field.name).includes(bare(name)) || bare(name).startsWith(bare(field.name)));
  const hint = holder
    ? ` Write a category in quotes, as "${name}".`
    : near
      ? ` Did you mean ${nameInFormula(near.name)}?`
      : '';
  return new FormulaError(`There is no column "${name}".${hint}`, span);
}

function applied(name: string, call: Call): Term {
  const operator = OPERATORS.get(name.toLowerCase());
  if (operator && call.parts.length >= (name.toLowerCase() === 'in' ? 2 : 1)) return operator(call);
  const known = FUNCTION_NAMES.get(name.toLowerCase());
  if (!known) throw new FormulaError(`There is no function "${name}".`, call.span);
  if (FUNCTIONS[known].takes(call.parts.length)) return FUNCTIONS[known].make(call);
  throw new FormulaError(`Write this as ${FORMULA_FUNCTIONS[known].usage}.`, call.span);
}

/** Checks a formula against the columns. Every fault shows here, and none depends on the rows. */
export function compileFormula(formula: string, fields: Field[]): Formula {
  const uses = new Set<string>();
  const notes = new Map<string, Notice>();
  const note: Call['note'] = (column, message) => notes.set(message, { column, message });

  function termNamed(name: string, span: Span): Term {
    const field = named(fields, name);
    const word = WORDS.get(name.toLowerCase());
    if (!field && word) return constant(...word, span);
    if (!field) throw noColumn(name, fields, span);
    uses.add(field.name);
    const kind = field.type === 'numeric' ? 'number' : field.type === 'date' ? 'date' : 'text';
    return { kind, span, field, levels: field.levels, compute: (frame) => frame.cells(field.name) };
  }

  function termOf(syntax: Syntax): Term {
    const span = { start: syntax.start, end: syntax.end };
    switch (syntax.kind) {
      case 'number':
        return { ...constant('number', syntax.value, span), literal: syntax.value };
      case 'text':
        if (syntax.value === '') return constant('missing', NaN, span);
        return { ...constant('text', 0, span), levels: [syntax.value], literal: syntax.value };
      case 'name':
        return termNamed(syntax.name, span);
      case 'call': {
        const parts = syntax.parts.map(termOf);
        return { ...applied(syntax.name, { parts, span, note }), call: { name: syntax.name.toLowerCase(), parts } };
      }
    }
  }

  const term = termOf(parseFormula(formula));
  return { term, uses: [...uses], notes: [...notes.values()] };
}
