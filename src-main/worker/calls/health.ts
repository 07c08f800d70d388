import type { Analysis } from '$shared/analysis';
import type { Finding } from '$shared/health';
import { examine } from '../../engine/health';
import type { Job } from '../pool/job';
import type { Tables } from '../store/tables';

export async function health(tables: Tables, analysis: Analysis, job: Job): Promise<Finding[]> {
  const { source, fingerprint, design } = analysis;
  const { summary } = await tables.table(source, fingerprint);
  const setup = design.target === '' ? null : await tables.sampledSetup(analysis, job.strand());
  return examine({ summary, steps: source.options.steps ?? [], design }, setup, job.strand(1));
}
