import { classesByInterest } from '$shared/diagnosis';
import type { TabProps } from '../../compare/tabs';
import { Overlay } from '../../diagnosis/overlay.svelte';
import type { DependenceView } from './DependenceCard.svelte';

/** What the user has chosen on the Effects and Fitted tabs, by name, since another table has other places. It outlives them. */
class Choices {
  readonly overlay = new Overlay();
  column = $state<string | null>(null);
  pair = $state.raw<string[]>([]);
  className = $state<string | null>(null);
  individual = $state<DependenceView['individual']>('plain');
  shape = $state<'curve' | 'surface' | 'boundaries'>('curve');

  columnAmong(ranked: string[]): string {
    return ranked.find((name) => name === this.column) ?? ranked[0];
  }

  pairAmong(ranked: string[]): string[] {
    return [...this.pair.filter((name) => ranked.includes(name)), ...ranked.filter((name) => !this.pair.includes(name))].slice(0, 2);
  }

  classesOf({ study, selected }: Pick<TabProps, 'study' | 'selected'>): { offered: number[]; positive: number } {
    const offered = classesByInterest(study, selected.result).filter((code) => code < (study.learnedClasses ?? Infinity));
    return { offered, positive: offered.find((code) => study.classes[code] === this.className) ?? offered[0] };
  }
}

export const choices = new Choices();

/** The predictors, most important first: to the selected model, or else to the best that has a measure of its own. */
export function rankedColumns({ models, selected, study }: TabProps): string[] {
  const importance = [selected, ...models]
    .map(({ result }) => result.details.importance)
    .find((shares) => shares?.some((share) => share > 0));
  const places = [...study.predictors.keys()];
  if (importance) places.sort((a, b) => importance[b] - importance[a]);
  return places.map((place) => study.predictors[place]);
}

/** It changes with the model's predictions, and so makes a question about them a new one. */
export const versionOf = ({ result }: TabProps['selected']): string =>
  JSON.stringify([result.learning.metrics, result.decision]);
