import { basename } from 'node:path';
import type { ReportData } from '$shared/report';
import { version } from '../../../package.json';

/** Stamps the results with the version and date, and leaves out the test file's folder. */
export function reportData(results: Omit<ReportData, 'version' | 'created'>): ReportData {
  const { design } = results;
  const test = design.test.kind === 'file' ? { ...design.test, path: basename(design.test.path) } : design.test;
  return { ...results, design: { ...design, test }, version, created: new Date().toISOString() };
}
