import { existsSync } from 'node:fs';
import type { ReportRequests } from '$shared/report';
import { checkOutput } from '../../io/files';
import { renderReport, writeReport } from '../../io/report';
import type { Project } from '../project';
import { offerToPrint } from '../runtime/page-files';

export function reportRequests(project: () => Project, changed: () => void): ReportRequests {
  return {
    setReport(change) {
      project().reportChoices = { ...project().reportChoices, ...change };
      changed();
    },
    reportData: () => project().report(),
    async saveReport(path, format) {
      const reported = project();
      await checkOutput(path, inputsOf(reported));
      await writeReport(path, format, await reported.report(), reported.reportChoices);
    },
    async reportToPrint() {
      const reported = project();
      return offerToPrint(await renderReport(await reported.report(), reported.reportChoices));
    },
  };
}

/** The data may be a workbook too. A saved project's may have gone. */
function inputsOf(project: Project): string[] {
  const { test } = project.state().design;
  return [project.openTable().path, ...(test.kind === 'file' ? [test.path] : [])].filter((path) => existsSync(path));
}
