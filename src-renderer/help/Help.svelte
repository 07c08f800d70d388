<!-- @component Opens the manual on F1 or on request. It is loaded the first time, and then keeps its place. -->
<script lang="ts">
  import { shownTab as compareTab } from '../compare/CompareScreen.svelte';
  import { view } from '../data/view.svelte';
  import { delivery } from '../deliver/delivery.svelte';
  import { shownTab as explainTab } from '../explain/ExplainScreen.svelte';
  import { app, type ScreenName } from '../store.svelte';
  import { help, openHelp } from './request.svelte';
  import { TOPICS } from './topics';

  const TABS: Partial<Record<ScreenName, () => string | undefined>> = {
    data: () => view.tab,
    models: () => app.models.find(({ id }) => id === app.modelId)?.kind,
    compare: compareTab,
    explain: explainTab,
    deliver: () => delivery.tab,
  };

  function topic(): string {
    const { page, tabs }: { page: string; tabs: Record<string, string | undefined> } = TOPICS[app.screen];
    return tabs[TABS[app.screen]?.() ?? ''] ?? page;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'F1') return;
    event.preventDefault();
    void openHelp();
  }
</script>

<svelte:window {onkeydown} />

{#if help.request}
  {#await import('./Manual.svelte') then { default: Manual }}<Manual {topic} />{/await}
{/if}
