<!-- @component What was written, and what was found on the way. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import Notices from '../../compare/Notices.svelte';
  import Callout from '../../components/Callout.svelte';
  import Card from '../../components/Card.svelte';
  import FindingCard from '../../health/FindingCard.svelte';
  import ErrorCards from './ErrorCards.svelte';
  import FirstRows from './FirstRows.svelte';
  import type { Scored } from './scorer.svelte';

  const { scored }: { scored: Scored } = $props();
  const { scoring, place, modelName } = $derived(scored);
  const { rows, notices, unseen, findings, errors, preview } = $derived(scoring);

  const unseenCells = $derived(unseen.reduce((sum, { cells }) => sum + cells, 0));
  const drifted = $derived(findings.flatMap(({ columns }) => columns).length);
  const message = $derived(
    [
      `${modelName} scored ${counted(rows, 'row')}, ${place === null ? 'and the file was downloaded' : `saved as ${place}`}.`,
      unseenCells > 0 && `${counted(unseenCells, 'cell holds', 'cells hold')} a category that it has not seen.`,
      drifted > 0 && `${counted(drifted, 'column differs', 'columns differ')} from the learning rows.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
</script>

<Callout tone={unseenCells + drifted > 0 ? 'warning' : 'info'} {message} />
<FirstRows {...preview} />
{#if notices.length > 0}<Card title="In reading the file"><Notices {notices} /></Card>{/if}
{#each findings as finding (finding.title)}<FindingCard {finding} />{/each}
{#if errors}<ErrorCards {errors} />{/if}
