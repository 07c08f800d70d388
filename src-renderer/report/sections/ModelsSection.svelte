<script lang="ts">
  import { LEARNERS } from '$shared/learners';
  import { shapeNote } from '$shared/studio';
  import Predictions from '../../compare/Predictions.svelte';
  import DecisionCards from '../../decisions/DecisionCards.svelte';
  import FitDetails from '../../learners/common/FitDetails.svelte';
  import type { SectionProps } from '../contents/sections';
  import Subpart from '../Subpart.svelte';

  const { content, study }: SectionProps<'models'> = $props();
</script>

{#each content as { name, kind, shape, result }, place (place)}
  {const { label, summary } = $derived(LEARNERS[kind])}
  <Subpart title={name} owner={name} lead="{name === label ? '' : `${label}. `}{shape ? shapeNote(shape) : summary}">
    <FitDetails details={result.details} {study}>
      <Predictions {result} {study} />
      <DecisionCards {result} {study} />
    </FitDetails>
  </Subpart>
{/each}
