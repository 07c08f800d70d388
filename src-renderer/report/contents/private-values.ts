import { rolesOf } from '$shared/analysis';
import type { Finding } from '$shared/health';
import type { ReportData } from '$shared/report';
import type { FitDetails } from '$shared/results';
import type { StepReport } from '$shared/shaping';
import type { TreeEdit } from '$shared/studio';
import type { ColumnSummary, Notice } from '$shared/table';

const NAMED_LEVELS = 3;
const HIDDEN_LEVELS = {
  merge: { groups: [{ into: '…', levels: ['…'] }] },
  order: { levels: ['…'] },
  missing: { values: ['…'] },
  deduplicate: {},
};
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

/** A linear model names a term "column = level", and its notices quote such names. Those of `columns` are numbered. */
function withNumberedTerms(details: FitDetails, columns: string[]): FitDetails {
  const starts = columns.map((name) => `${name} = `);
  const numbers = new Map<string, number>();
  const numbered = (text: string): string => {
    const ends = starts.flatMap((start) => (text.includes(start) ? text.indexOf(start) + start.length : []));
    if (ends.length === 0) return text;
    if (!numbers.has(text)) numbers.set(text, numbers.size + 1);
    return `${text.slice(0, Math.min(...ends))}#${numbers.get(text)}`;
  };
  const isPersonal = (term: string): boolean =>
    columns.some((name) => [' = ', ': ', ' is missing'].some((joint) => term.includes(name + joint)));
  const walk = (part: unknown): unknown => {
    if (typeof part === 'string') return numbered(part);
    if (Array.isArray(part)) return part.map(walk);
    if (typeof part !== 'object' || part === null) return part;
    const { name = '', against } = part as { name?: string; against?: string };
    const copy = Object.fromEntries(Object.entries(part).map(([key, value]) => [key, walk(value)]));
    return against !== undefined && isPersonal(name) ? { ...copy, against: '…' } : copy;
  };
  return columns.length > 0 ? (walk(details) as FitDetails) : details;
}

function withoutTypedValues(report: StepReport, personal: Set<string>, withheld: Set<string>): StepReport {
  const { step, uses } = report;
  if (!uses.some((name) => withheld.has(name))) return report;
  if (!('formula' in step)) return { ...report, step: { ...step, ...HIDDEN_LEVELS[step.kind] } };
  const formula = uses.some((name) => personal.has(name))
    ? `… ${uses.join(', ')} …`
    : step.formula.replace(/"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’/g, '"…"');
  return { ...report, step: { ...step, formula } };
}

const withoutLevels = (edit: TreeEdit, personal: Set<string>): TreeEdit => ({
  ...edit,
  ...('question' in edit && { question: { column: edit.question!.column } }),
  at: edit.at.map((turn) => (turn.level !== undefined && personal.has(turn.column) ? { ...turn, level: '…' } : turn)),
});

/** Reports are passed on, so they hold no values of columns that name their rows or that the analysis left out. */
export function withoutPrivateValues(data: ReportData): ReportData {
  const { table, study } = data;
  const names = table.columns.map(({ name }) => name);
  const roles = rolesOf(table.columns, data.design);
  const personal = new Set(
    table.columns.filter(({ type, identifier }) => identifier || type === 'text').map(({ name }) => name),
  );
  const withheld = new Set([
    ...personal,
    ...names.filter((_, index) => roles[index] === 'ignored' || roles[index] === 'group'),
  ]);
  const harmless = new Set([...names, ...study.classes].map((name) => JSON.stringify(name)));
  const unquoted = (message: string): string => message.replace(QUOTED, (text) => (harmless.has(text) ? text : '"…"'));
  // A notice about no column may quote a line of the file.
  const noticeOf = ({ column, message }: Notice): Notice => ({
    column,
    message: column === undefined || withheld.has(column) ? unquoted(message) : message,
  });
  const findingOf = (finding: Finding): Finding => {
    const { kind, columns, message } = finding;
    const showsValues = kind === 'shift' && columns.some((name) => withheld.has(name));
    return showsValues ? { ...finding, message: unquoted(message), picture: undefined } : finding;
  };
  const columns = table.columns.map(({ numbers, levels, ...column }): ColumnSummary => {
    if (withheld.has(column.name)) return column;
    return { ...column, numbers, levels: levels?.toSorted((a, b) => b.rows - a.rows).slice(0, NAMED_LEVELS) };
  });
  const personalPredictors = study.predictors.filter((name) => personal.has(name));
  return {
    ...data,
    table: {
      ...table,
      columns,
      steps: table.steps?.map((step) => withoutTypedValues(step, personal, withheld)),
      notices: table.notices.map(noticeOf),
    },
    study: { ...study, notices: study.notices.map(noticeOf) },
    findings: data.findings.map(findingOf),
    models: data.models.map(({ shape, result, tree, ...model }) => ({
      ...model,
      ...(shape && { shape: { ...shape, edits: shape.edits.map((edit) => withoutLevels(edit, personal)) } }),
      result: { ...result, details: withNumberedTerms(result.details, personalPredictors) },
      tree: tree && {
        ...tree,
        columns: tree.columns.map((column) =>
          personal.has(column.name) ? { ...column, levels: column.levels.map((_, code) => `#${code + 1}`) } : column,
        ),
      },
    })),
  };
}
