import { counted } from '$shared/format';
import type { FitDetails } from '$shared/results';
import type { MachineView, SupportCount } from '$shared/svm';
import { sharedArray, sharedCopy } from '../../memory';
import type { SupportVectorMachine } from '../../model/svm';
import { defineTask } from '../../run';
import type { Choice, Lesson } from './lesson';
import type { Machine } from './machines';

const MOST_VIEWS = 45;
const MOST_WEIGHTS = 15;

interface Fitted {
  lesson: Lesson;
  choice: Choice;
  machines: Machine[];
  logged: boolean;
}

function basisOf({ lesson, choice: { gamma }, machines }: Fitted): SupportVectorMachine['basis'] {
  const { points, target, preparation } = lesson;
  const { width } = preparation;
  if (gamma === undefined) {
    const weights = sharedArray('f64', machines.length * width);
    machines.forEach((machine, index) => weights.set(machine.weights!, index * width));
    return { kernel: 'linear', weights };
  }
  const entries = machines.reduce((sum, { places }) => sum + places.length, 0);
  const [ends, members] = [sharedArray('i32', machines.length), sharedArray('i32', entries)];
  const coefficients = sharedArray('f64', entries);
  const vectorOf = new Int32Array(target.length).fill(-1);
  const used: number[] = [];
  let entry = 0;
  machines.forEach((machine, index) => {
    coefficients.set(machine.coefficients, entry);
    for (const place of machine.places) {
      if (vectorOf[place] < 0) vectorOf[place] = used.push(place) - 1;
      members[entry++] = vectorOf[place];
    }
    ends[index] = entry;
  });
  const vectors = sharedArray('f32', used.length * (width + 1));
  used.forEach((place, vector) => {
    let squares = 0;
    for (let term = 0; term < width; term++)
      squares += (vectors[vector * (width + 1) + term] = points[place * width + term]) ** 2;
    vectors[vector * (width + 1) + width] = squares;
  });
  return { kernel: 'radial', gamma, vectors, ends, members, coefficients };
}

function countSupport({ lesson: { classes, target, weights }, choice, machines }: Fitted): SupportCount[] {
  const parts = new Uint8Array(target.length);
  for (const { places, coefficients } of machines)
    places.forEach((place, entry) => {
      const atBound = Math.abs(coefficients[entry]) >= choice.cost * weights[place];
      parts[place] = Math.max(parts[place], atBound ? 2 : 1);
    });
  const counts = new Map(
    (classes.length ? classes : [0]).map((group) => [group, { group, on: 0, beyond: 0, unused: 0 }]),
  );
  const names = ['unused', 'on', 'beyond'] as const;
  parts.forEach((part, place) => counts.get(classes.length && target[place])![names[part]]++);
  return [...counts.values()];
}

function viewsOf({ lesson: { variances, classes, deviation }, machines }: Fitted, terms: string[]): MachineView[] {
  const errorOf = ({ view }: Machine): number => view!.calibration?.error ?? 0;
  const shown = machines.toSorted((a, b) => errorOf(b) - errorOf(a)).slice(0, MOST_VIEWS);
  return shown.map(({ view, weights }) => {
    if (!weights) return view!;
    const effects = terms
      .map((name, term) => ({
        name,
        value: weights[term] * Math.sqrt(variances[term]) * (classes.length ? 1 : deviation),
      }))
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
    return { ...view!, weights: effects.slice(0, MOST_WEIGHTS) };
  });
}

function detailsOf(fitted: Fitted, terms: string[]): FitDetails {
  const { choice, machines, logged } = fitted;
  const support = countSupport(fitted);
  const unfinished = machines.filter(({ converged }) => !converged).length;
  const which = machines.length > 1 ? ` for ${counted(unfinished, 'pair')} of classes` : '';
  return {
    facts: [
      { label: 'Support vectors', value: support.reduce((sum, { on, beyond }) => sum + on + beyond, 0) },
      { label: 'Cost', value: choice.cost },
      ...(choice.gamma === undefined ? [] : [{ label: 'Gamma', value: choice.gamma }]),
      ...(machines.length > 1 ? [{ label: 'Pairs of classes', value: machines.length }] : []),
    ],
    notices: unfinished
      ? [
          `The search stopped short of its tolerance${which}. Lower the cost${choice.scale ? '' : ', or standardise the columns'}.`,
        ]
      : [],
    svm: { machines: viewsOf(fitted, terms), machineCount: machines.length, logged, support },
  };
}

/** The details are made only where the names of the `terms` are given. */
export const assembleTask = defineTask(
  'svm.assemble',
  ({ outputs, terms, ...fitted }: Fitted & { outputs: number; terms?: string[] }) => {
    const { lesson, machines } = fitted;
    const byMachine = (valueOf: (machine: Machine) => number): Float64Array => sharedCopy('f64', machines.map(valueOf));
    const predictor: SupportVectorMachine = {
      form: 'svm',
      outputs,
      preparation: lesson.preparation,
      classes: lesson.classes,
      basis: basisOf(fitted),
      intercepts: byMachine(({ intercept }) => intercept),
      slopes: byMachine(({ link }) => link.slope),
      offsets: byMachine(({ link }) => link.offset),
    };
    return { predictor, details: terms ? detailsOf(fitted, terms) : { facts: [] } };
  },
);
