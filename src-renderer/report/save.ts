import type { ReportFormat } from '$shared/report';
import { bridge } from '../bridge';
import { fileNameOf } from '../charts/image';
import { app, attempt, main, saveByPath } from '../store.svelte';

function fileName(extension: string): string {
  const table = app.data?.fileName.replace(/(\.[^.]+)?(\.gz)?$/i, '') ?? '';
  return fileNameOf(app.report.title.trim() || `${table} report`, extension);
}

export async function saveReportAs(format: ReportFormat): Promise<void> {
  await saveByPath(fileName(format), (path) => main.saveReport(path, format));
}

export const saveReport = (): Promise<void> => saveReportAs('html');

export async function printReport(): Promise<void> {
  await attempt(async () => bridge.print(await main.reportToPrint(), fileName('pdf')));
}
