import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { InputError } from '$shared/errors';
import type { ReportChoices, ReportData, ReportFormat, ReportRenderer } from '$shared/report';
import { DEFAULT_REPORT } from '$shared/report-sections';
import { writeWhole } from './files';
import { reportWorkbook } from './xlsx/report';

/** This file lies two folders deep both as source and when built. */
const BUILT = new URL('../../dist/report/', import.meta.url);

async function builtRenderer(): Promise<ReportRenderer> {
  const address = new URL('markup/render.mjs', BUILT).href;
  return ((await import(/* @vite-ignore */ address)) as { renderer: ReportRenderer }).renderer;
}

/** One HTML page that needs nothing else and may fetch nothing. It reads without its script, which draws the charts. */
export async function renderReport(data: ReportData, choices: ReportChoices = DEFAULT_REPORT): Promise<string> {
  const [renderer, code, style] = await Promise.all([
    builtRenderer(),
    readFile(new URL('page/report.js', BUILT), 'utf8'),
    readFile(new URL('page/report.css', BUILT), 'utf8'),
  ]);
  const { head, body, contents } = renderer.page(data, choices);
  // Inside a script element, "</script" and "<!--" are markup even within a string.
  const json = JSON.stringify(contents).replaceAll('<', '\\u003c');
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
<style>${style}@page{size:${choices.paper}}</style>
</head>
<body>
<div id="report">${body}</div>
<script id="report-data" type="application/json">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}

export function reportFormatOf(path: string): ReportFormat {
  const extension = extname(path).toLowerCase();
  if (extension === '.pdf')
    throw new InputError('A PDF is made in the window. Here, save the report as .html and print that from a browser.');
  return extension === '.xlsx' ? 'xlsx' : 'html';
}

export async function writeReport(
  path: string,
  format: ReportFormat,
  data: ReportData,
  choices: ReportChoices = DEFAULT_REPORT,
): Promise<void> {
  if (format === 'html') return writeWhole(path, [await renderReport(data, choices)]);
  const renderer = await builtRenderer();
  return writeWhole(path, reportWorkbook(await renderer.tables(data, choices)));
}
