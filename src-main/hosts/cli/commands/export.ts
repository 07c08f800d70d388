import { Option, type Command } from 'commander';
import { InputError } from '$shared/errors';
import { DEFAULT_EXPORT, EXPORT_FORMATS, SQL_DIALECTS, type ExportOptions } from '$shared/export';
import { formatBytes } from '$shared/figure-text';
import { counted } from '$shared/format';
import { addMachineFlags, type MachineFlags } from '../options/flags';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';

export interface ExportFlags extends MachineFlags, Partial<ExportOptions> {
  format: ExportOptions['format'];
  out: string;
}

export const addExportFlags = (command: Command): Command =>
  addMachineFlags(
    command
      .addOption(
        new Option('--format <FORMAT>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
      )
      .requiredOption('--out <FILE>', 'the file to write')
      .addOption(
        new Option('--dialect <NAME>', `of SQL; ${DEFAULT_EXPORT.dialect} unless given`).choices(
          Object.keys(SQL_DIALECTS),
        ),
      )
      .option('--table <NAME>', `the table or view that the SQL reads (default: ${DEFAULT_EXPORT.table})`)
      .option('--json', 'print the result as JSON'),
  );

export async function exportModel(session: Session, modelPath: string, flags: ExportFlags): Promise<Outcome> {
  const { format, out, dialect = DEFAULT_EXPORT.dialect, table = DEFAULT_EXPORT.table } = flags;
  if (format !== 'sql' && (flags.dialect ?? flags.table) !== undefined)
    throw new InputError('--dialect and --table are only for --format sql.');
  const path = await session.stage(out, [modelPath]);
  const options = { format, dialect, table };
  const { bytes, inputs, outputs } = await session.worker.call('exportModel', 'Exporting', modelPath, options, {
    path,
  });
  const written = format === 'sql' ? `SQL for ${SQL_DIALECTS[dialect]}` : EXPORT_FORMATS[format];
  const source = format === 'sql' ? ` of the table ${table}` : '';
  return {
    json: { out, bytes, inputs, outputs },
    lines: [
      `Wrote ${formatBytes(bytes)} of ${written} to ${out}. It reads ${counted(inputs.length, 'column')}${source}.`,
    ],
    warnings: [],
  };
}
