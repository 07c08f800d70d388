<!-- @component A view of the Lab under its title, progress and buttons. The last one stays, faded, until the next can be drawn. -->
<script lang="ts" generics="View">
  import Dices from '@lucide/svelte/icons/dices';
  import type { Snippet } from 'svelte';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import Progress from '../components/Progress.svelte';
  import AddToReport from '../report/AddToReport.svelte';
  import { choices } from './choices.svelte';
  import type { Errand } from './errand.svelte';

  interface Props {
    /** Among the report's views. */
    name: 'labTrial' | 'labExperiment';
    view: View | null;
    errand: Errand;
    fraction: number;
    titleOf: (view: View) => string;
    reported?: (view: View) => View;
    children: Snippet<[View]>;
  }

  const { name, view, errand, fraction, titleOf, reported = (own) => own, children }: Props = $props();
  let last: View | null = null;
  /** The last picture stays while the next is being made. */
  const shown = $derived.by(() => {
    if (view || errand.halt) last = view;
    return last;
  });
  const title = $derived(shown ? titleOf(shown) : 'Fitting…');
  const data = $derived(view && fraction === 1 ? reported(view) : null);
</script>

<header>
  <h2 class="truncate" {title}>{title}</h2>
  {#if fraction < 1 && !errand.halt}<span><Progress {fraction} label="Fitting" /></span>{/if}
  <Button icon={Dices} onclick={() => choices.seed++}>New samples</Button>
  <AddToReport view={name} title="Lab: {title}" modelIds={[]} {data} />
</header>
{#if errand.halt}
  <Callout {...errand.halt}>
    <Button onclick={errand.resume}>{errand.halt.tone === 'info' ? 'Go on' : 'Try again'}</Button>
  </Callout>
{/if}
{#if shown}<div class={{ outdated: !view }} aria-busy={!view}>{@render children(shown)}</div>{/if}

<style>
  header {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-bottom: calc(-1 * var(--space-2));
  }

  h2 {
    flex: 1;
  }

  span {
    flex: none;
    width: 5rem;
  }

  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  .outdated {
    opacity: 0.45;
    transition: opacity 0s 250ms;
  }
</style>
