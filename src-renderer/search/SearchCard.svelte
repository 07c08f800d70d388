<!-- @component What a search is doing, or what it chose and why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Study } from '$shared/results';
  import { explainSearch, type Search } from '$shared/search';
  import type { Contender } from '$shared/verdict';
  import Card from '../components/Card.svelte';

  interface Props {
    search: Search;
    /** Best first. */
    models: Contender[];
    study: Study;
    /** Given while it runs. */
    stop?: Snippet;
  }

  const { search, models, study, stop }: Props = $props();
  const [lead, ...rest] = $derived(explainSearch(search, models, study));
  const subtitle = $derived(
    stop ? `${search.doing}…` : search.doing ? 'Stopped early. The models that had finished stand.' : undefined,
  );
</script>

<Card title="Search for the best model" {subtitle} actions={stop}>
  <p>{lead}</p>
  <p class="help">{rest.join(' ')}</p>
</Card>

<style>
  p {
    max-width: 60rem;
  }

  .help {
    margin-top: var(--space-2);
  }
</style>
