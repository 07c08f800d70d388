<!-- @component Says which sheet of a workbook is read, and offers the others. -->
<script lang="ts">
  import type { DataState } from '$shared/protocol';
  import Callout from '../../components/Callout.svelte';
  import Answers from './Answers.svelte';
  import { originOf } from './choices';

  const { data, inset = false }: { data: DataState; inset?: boolean } = $props();
  const { workbook } = $derived(originOf(data));
</script>

{#if workbook && workbook.sheets.length > 1}
  <div class={{ inset }}>
    <Callout message="This is “{workbook.sheet}”, one of {workbook.sheets.length} sheets.">
      <Answers {data} message="Set the sheet" />
    </Callout>
  </div>
{/if}

<style>
  .inset {
    padding: var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--border);
  }
</style>
