import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { rolesOf } from '$shared/analysis';
import type { ReportData, ReportMarkup } from '$shared/report';
import type { StepReport } from '$shared/shaping';
import type { TreeEdit } from '$shared/studio';
import type { ColumnSummary, Notice } from '$shared/table';

/** This file lies two folders deep both as source and when built. */
const BUILT = new URL('../../dist/report/', import.meta.url);

const NAMED_LEVELS = 3;
const HIDDEN_LEVELS = {
  merge: { groups: [{ into: '…', levels: ['…'] }] },
  order: { levels: ['…'] },
  missing: { values: ['…'] },
  deduplicate: {},
};
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

/** Reports are passed on, so they hold no values of columns that name their rows or that the analysis left out. */
function withoutPrivateValues(data: ReportData): ReportData {
  const names = data.table.columns.map(({ name }) => name);
  const roles = rolesOf(data.table.columns, data.design);
  const { format, workbook } = data.table.origin;
  const personal = new Set(
    data.table.columns.filter(({ type, identifier }) => identifier || type === 'text').map(({ name }) => name),
  );
  const withheld = new Set([
    ...personal,
    ...names.filter((_, index) => roles[index] === 'ignored' || roles[index] === 'group'),
  ]);
  const quotedNames = new Set(names.map((name) => JSON.stringify(name)));
  const withoutQuotedCells = (notice: Notice): Notice =>
    notice.column !== undefined && withheld.has(notice.column)
      ? { ...notice, message: notice.message.replace(QUOTED, (text) => (quotedNames.has(text) ? text : '"…"')) }
      : notice;
  const columns = data.table.columns.map(({ numbers, levels, ...column }): ColumnSummary => {
    if (withheld.has(column.name)) return column;
    return {
      ...column,
      numbers: numbers && { ...numbers, histogram: [] },
      levels: levels?.toSorted((a, b) => b.rows - a.rows).slice(0, NAMED_LEVELS),
    };
  });
  const withoutLevels = (edit: TreeEdit): TreeEdit => ({
    ...edit,
    ...('question' in edit && { question: { column: edit.question!.column } }),
    at: edit.at.map((turn) => (turn.level !== undefined && personal.has(turn.column) ? { ...turn, level: '…' } : turn)),
  });
  const withoutTypedValues = (report: StepReport): StepReport => {
    const { step, uses } = report;
    if (!uses.some((name) => withheld.has(name))) return report;
    if (!('formula' in step)) return { ...report, step: { ...step, ...HIDDEN_LEVELS[step.kind] } };
    const identifies = uses.some((name) => personal.has(name));
    const formula = identifies
      ? `… ${uses.join(', ')} …`
      : step.formula.replace(/"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’/g, '"…"');
    return { ...report, step: { ...step, formula } };
  };
  const steps = data.table.steps?.map(withoutTypedValues);
  const models = data.models.map(({ name, kind, shape, picked, result, tree }) => ({
    name,
    kind,
    ...(shape && { shape: { ...shape, edits: shape.edits.map(withoutLevels) } }),
    picked,
    result,
    tree: tree && {
      ...tree,
      columns: tree.columns.map((column) =>
        personal.has(column.name) ? { ...column, levels: column.levels.map((_, code) => `#${code + 1}`) } : column,
      ),
    },
  }));
  return {
    ...data,
    table: {
      ...data.table,
      origin: { format, workbook: workbook && { ...workbook, sheets: [workbook.sheet] } },
      columns,
      steps,
      alike: undefined,
      notices: data.table.notices.map(withoutQuotedCells),
    },
    study: { ...data.study, notices: data.study.notices.map(withoutQuotedCells) },
    models,
  };
}

/** One HTML page that needs nothing else and may fetch nothing. It reads without its script, which draws the charts. */
export async function renderReport(data: ReportData): Promise<string> {
  const [{ renderMarkup }, code, style] = await Promise.all([
    import(/* @vite-ignore */ new URL('markup/render.mjs', BUILT).href) as Promise<{ renderMarkup: ReportMarkup }>,
    readFile(new URL('page/report.js', BUILT), 'utf8'),
    readFile(new URL('page/report.css', BUILT), 'utf8'),
  ]);
  const shown = withoutPrivateValues(data);
  const { head, body } = renderMarkup(shown);
  // Inside a script element, "</script" and "<!--" are markup even within a string.
  const json = JSON.stringify(shown).replaceAll('<', '\\u003c');
  const script = code.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'font-src data:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${head}
<style>${style}</style>
</head>
<body>
<div id="report">${body}</div>
<script id="report-data" type="application/json">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}
