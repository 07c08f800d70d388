<script lang="ts">
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { delivery } from './delivery.svelte';
  import { TABS } from './tabs';

  const tab = $derived(TABS.find(({ label }) => label === delivery.tab) ?? TABS[0]);
</script>

{#snippet panel()}<tab.details />{/snippet}

<Screen
  title="Deliver"
  view={tab.label}
  subtitle={tab.subtitle}
  flush={tab.flush}
  details={tab.details && panel}
  wideHeader
>
  {#snippet actions()}
    <Segmented
      label="View"
      value={tab.label}
      options={TABS.map(({ label }) => ({ value: label, label }))}
      onchange={(label) => (delivery.tab = label)}
    />
  {/snippet}
  <tab.view />
</Screen>
