<script lang="ts">
  import Notices from '../../compare/Notices.svelte';
  import Card from '../../components/Card.svelte';
  import Columns from '../Columns.svelte';
  import type { SectionProps } from '../contents/sections';
  import Facts from '../Facts.svelte';

  const { content }: SectionProps<'data'> = $props();
  const { file, steps, notices, columns } = $derived(content);
</script>

<Facts title="File" facts={file} />
{#if steps.length > 0}<Facts title="Steps" facts={steps} />{/if}
{#if notices.length > 0}<Card title="Guessed, dropped or filled in" long><Notices {notices} /></Card>{/if}
<Columns lines={columns} />
