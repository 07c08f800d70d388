import { Option, type Command } from 'commander';
import { DEFAULT_DESIGN, DESIGN_LIMITS } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { INITIAL_SCHEMES, type Scheme } from '$shared/schemes';
import { numberOption, type DesignFlags } from './flags';

export interface SchemeFlags {
  scheme?: keyof typeof INITIAL_SCHEMES;
  cv?: number;
  repeats?: number;
  heldOut?: number;
}

export function addSchemeFlags(command: Command): Command {
  const { repeated, random, halves } = INITIAL_SCHEMES;
  const drawn = [
    new Option('--scheme <SCHEME>', 'how to split the learning rows (default: folds)').choices(
      Object.keys(INITIAL_SCHEMES),
    ),
    numberOption(
      '--repeats <N>',
      `draws of the rows (default: ${repeated.repeats} for repeated, ${random.repeats} for random, ${halves.repeats} for halves)`,
      DESIGN_LIMITS.repeats,
    ),
    numberOption(
      '--held-out <SHARE>',
      `the share that each random split holds out (default: ${random.share})`,
      DESIGN_LIMITS.heldOutShare,
      false,
    ),
  ];
  command.addOption(
    numberOption('--cv <K>', `folds of cross-validation (default: ${DEFAULT_DESIGN.folds})`, DESIGN_LIMITS.folds),
  );
  for (const option of drawn) command.addOption(option.conflicts(['group', 'time']));
  return command;
}

/** `find` gives the table's own spelling of a column's name. */
export function schemeOf(
  flags: Pick<DesignFlags, 'group' | 'time'> & SchemeFlags,
  find: (name: string) => string,
): Scheme {
  const { group, time, cv, repeats, heldOut } = flags;
  if (group !== undefined) return { kind: 'groups', column: find(group) };
  if (time !== undefined) return { kind: 'time', column: find(time) };
  const kind = flags.scheme ?? (heldOut ? 'random' : repeats ? 'repeated' : 'folds');
  const idle = [
    cv && (kind === 'random' || kind === 'halves') && '--cv',
    repeats && kind === 'folds' && '--repeats',
    heldOut && kind !== 'random' && '--held-out',
  ].find(Boolean);
  if (idle) throw new InputError(`${idle} does not apply to --scheme ${kind}.`);
  return { ...INITIAL_SCHEMES[kind], ...(repeats && { repeats }), ...(heldOut && { share: heldOut }) };
}
