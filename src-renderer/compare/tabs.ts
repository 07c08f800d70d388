import type { Component } from 'svelte';
import type { ModelEntry } from '$shared/protocol';
import type { Study } from '$shared/results';
import type { Contender } from '$shared/verdict';

/** A tab is shown only while some model has a current result. */
export interface TabProps {
  /** Those with current results, best first. */
  models: (ModelEntry & Contender)[];
  /** One of them. Setting `app.modelId` selects another. */
  selected: ModelEntry & Contender;
  study: Study;
}

/** The Compare screen's views after the overview. */
export const TABS: { label: string; view: Component<TabProps> }[] = [
  // Each answers one question about the same results.
];
