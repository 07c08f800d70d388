#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '$shared/errors';
import { SEARCH_SECONDS } from '$shared/search';
import { DEFAULT_KINDS, LEARNER_KINDS } from '$shared/learners';
import { description, version } from '../../../package.json';
import type { Question } from './analysis';
import { cache } from './commands/cache';
import { compare, type CompareFlags } from './commands/compare';
import { installElectron } from './commands/electron';
import { addExplainFlags, explain, type ExplainFlags } from './commands/explain';
import { addExportFlags, exportModel, type ExportFlags } from './commands/export';
import { inspect } from './commands/inspect';
import { openApp, serve } from './commands/launch';
import { addPredictFlags, predict, type PredictFlags } from './commands/predict';
import { addRunFlags, runProject, type RunFlags } from './commands/run';
import { sweep, type SweepFlags } from './commands/sweep';
import { train, type TrainFlags } from './commands/train';
import { addDecisionFlags, intervalsOption } from './options/decisions';
import {
  addCommonFlags,
  addDesignFlags,
  addMachineFlags,
  addTestFlags,
  numberOption,
  repeated,
  testShareOption,
  withFlags,
  type CommonFlags,
  type MachineFlags,
} from './options/flags';
import { addModelFlags } from './options/models';
import { settingsHelp } from './options/recipes';
import { addSchemeFlags } from './options/schemes';
import { addOutputFlags } from './output/comparison';
import { printable, printOutcome, type Outcome } from './output/terminal';
import { Session } from './session';

const DATA = 'a CSV, TSV, xlsx, Parquet, ARFF or IDX file';

/** Nothing is printed or published unless all of the command succeeds. */
async function run(flags: CommonFlags, command: (session: Session) => Promise<Outcome>): Promise<void> {
  const session = new Session(flags);
  let outcome: Outcome;
  try {
    outcome = await session.naming(command(session));
    await session.publish();
    await session.worker.call('cached');
  } finally {
    session.close();
  }
  printOutcome({ ...outcome, warnings: outcome.warnings.map(withFlags) }, flags.json ?? false);
}

const program = new Command('coppice').description(`${description}.`).version(version).exitOverride().helpCommand(true);

addMachineFlags(program.command('serve'))
  .description('run the app for a browser; the first line printed is its address')
  .addOption(numberOption('--port <N>', 'the port on this machine (default: any free one)', { min: 0, max: 65535 }))
  .action((flags: MachineFlags & { port?: number }) => serve(flags));

addCommonFlags(addTestFlags(addDesignFlags(program.command('inspect'), false), 'check these test rows against DATA'))
  .description('show how a file is read: its rows, columns, types, missing values and health findings')
  .argument('<DATA>', DATA)
  .action((path: string, flags: Question) => run(flags, (session) => inspect(session, path, flags)));

addCommonFlags(
  addTestFlags(addDecisionFlags(addDesignFlags(program.command('train'))), 'score the model on this file')
    .requiredOption('--model <KIND>', LEARNER_KINDS.join(', '))
    .option('--set <KEY=VALUE>', 'a setting of the model; may be repeated', repeated)
    .addOption(intervalsOption())
    .option('--out <MODEL>', 'save the model, for predict and explain'),
)
  .description('fit one model on all of a file')
  .argument('<DATA>', DATA)
  .addHelpText('after', settingsHelp)
  .action((path: string, flags: TrainFlags) => run(flags, (session) => train(session, path, flags)));

const addValidationFlags = (command: Command, testHelp: string): Command =>
  addTestFlags(addDecisionFlags(addSchemeFlags(addDesignFlags(command))), testHelp).addOption(testShareOption());

addCommonFlags(
  addOutputFlags(addModelFlags(addValidationFlags(program.command('compare'), 'take the test rows from this file')))
    .option('--models <KIND,...>', `the baseline is always added (default: ${DEFAULT_KINDS.join(',')})`)
    .option('--set <KIND.KEY=VALUE>', 'a setting; without KIND, of every model that has it', repeated)
    .addOption(numberOption('--tune <SECONDS>', 'search for the best model for this long', SEARCH_SECONDS, false)),
)
  .description('cross-validate several models and score them on test rows')
  .argument('<DATA>', DATA)
  .addHelpText('after', settingsHelp)
  .action((path: string, flags: CompareFlags) => run(flags, (session) => compare(session, path, flags)));

addCommonFlags(addOutputFlags(addRunFlags(program.command('run'))), false)
  .description('repeat the comparison of a project, on its own table or on another')
  .argument('<PROJECT>', 'a .coppice file, which is only read')
  .action((path: string, flags: RunFlags) => run(flags, (session) => runProject(session, path, flags)));

addCommonFlags(
  addValidationFlags(program.command('sweep'), 'the test rows are in this file, so all of DATA is swept on')
    .requiredOption('--model <KIND>', LEARNER_KINDS.join(', '))
    .requiredOption('--over <KEY[=VALUE,...]>', 'the setting to vary, or rows for a learning curve')
    .option('--set <KEY=VALUE>', 'another setting of the model; may be repeated', repeated),
)
  .description('show training against validation error as a setting, or the number of rows, changes')
  .argument('<DATA>', DATA)
  .addHelpText('after', settingsHelp)
  .action((path: string, flags: SweepFlags) => run(flags, (session) => sweep(session, path, flags)));

addCommonFlags(addPredictFlags(program.command('predict')), false)
  .description('write every row of a file with its prediction')
  .argument('<MODEL>', 'a file saved by train --out')
  .argument('<DATA>', DATA)
  .action((model: string, path: string, flags: PredictFlags) =>
    run(flags, (session) => predict(session, model, path, flags)),
  );

addCommonFlags(addExplainFlags(program.command('explain')), false)
  .description('write every row of a file with its prediction, and what each column contributes to that')
  .argument('<MODEL>', 'a file saved by train --out')
  .argument('<DATA>', DATA)
  .action((model: string, path: string, flags: ExplainFlags) =>
    run(flags, (session) => explain(session, model, path, flags)),
  );

addExportFlags(program.command('export'))
  .description('write a model as SQL, ONNX or PMML, to score with it elsewhere')
  .argument('<MODEL>', 'a file saved by train --out')
  .action((model: string, flags: ExportFlags) => run(flags, (session) => exportModel(session, model, flags)));

program
  .command('cache')
  .description('show where tables are kept for reopening, and the space that they take')
  .option('--clear', 'remove them all')
  .option('--json', 'print the result as JSON')
  .action(({ clear, json = false }: { clear?: boolean; json?: boolean }) => printOutcome(cache(clear), json));

program
  .command('install-electron')
  .description('download Electron, so that the app opens in its own window and not in a browser')
  .action(installElectron);

// Set last, so that the commands do not inherit it. A mistyped command arrives here with its arguments and flags.
program
  .usage('[FILE] | COMMAND ...')
  .argument('[FILE]', 'open the app, on this table or project if one is given')
  .allowExcessArguments()
  .allowUnknownOption()
  .action((file?: string) => {
    if (program.args.length <= 1 && !file?.startsWith('-')) return openApp(file);
    const commands = program.commands.map((command) => command.name()).join(', ');
    throw new InputError(`"${file}" is not a command. The commands are ${commands}; see coppice --help.`);
  });

// A reader such as `head` may stop early, and that is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  const message = printable(error instanceof Error ? error.message : String(error));
  console.error(error instanceof InputError ? `error: ${withFlags(message)}` : `Coppice failed: ${message}`);
  process.exitCode = error instanceof InputError ? 2 : 1;
});
