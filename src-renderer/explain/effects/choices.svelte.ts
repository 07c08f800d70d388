import { classesByInterest } from '$shared/diagnosis';
import type { TabProps } from '../../compare/tabs';
import { Overlay } from '../../diagnosis/overlay.svelte';
import { main } from '../../store.svelte';
import { Answer } from '../../tree/studio/answer.svelte';
import type { DependenceView } from './DependenceCard.svelte';

const SHUFFLING_SECONDS = 0.3;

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
    return [
      ...this.pair.filter((name) => ranked.includes(name)),
      ...ranked.filter((name) => !this.pair.includes(name)),
    ].slice(0, 2);
  }

  classesOf({ study, selected }: Pick<TabProps, 'study' | 'selected'>): { offered: number[]; positive: number } {
    const offered = classesByInterest(study, selected.result).filter(
      (code) => code < (study.learnedClasses ?? Infinity),
    );
    return { offered, positive: offered.find((code) => study.classes[code] === this.className) ?? offered[0] };
  }
}

export const choices = new Choices();

/**
 * The predictors, most important first: by the selected model's own measure, or else by a short round of shuffling, during
 * which there are none. It has to be made while a component starts.
 */
export function ranking(props: () => Pick<TabProps, 'selected' | 'study'>): { readonly columns: string[] } {
  const { selected, study } = $derived(props());
  const own = $derived(selected.result.details.importance);
  const shuffled = new Answer(
    () => (own ? null : { id: selected.id, version: versionOf(selected) }),
    ({ id }) => main.importance(id, { loss: 'squared', ofClass: null }, SHUFFLING_SECONDS),
  );
  const columns = $derived.by(() => {
    if (!own && !shuffled.value && !shuffled.error) return [];
    const worth = (place: number): number => own?.[place] ?? shuffled.value?.byPredictor[place]?.value ?? 0;
    return [...study.predictors.keys()].sort((a, b) => worth(b) - worth(a)).map((place) => study.predictors[place]);
  });
  return {
    get columns() {
      return columns;
    },
  };
}

/** It changes with the model's predictions, and so makes a question about them a new one. */
export const versionOf = ({ result }: TabProps['selected']): string =>
  JSON.stringify([result.learning.metrics, result.decision]);
