<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FileUp from '@lucide/svelte/icons/file-up';
  import PackageCheck from '@lucide/svelte/icons/package-check';
  import { untrack } from 'svelte';
  import { counted } from '$shared/format';
  import NoResults from '../../compare/NoResults.svelte';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Answers from '../../data/import/Answers.svelte';
  import { claimDrops } from '../../frame/drops.svelte';
  import { app } from '../../store.svelte';
  import MatchedColumns from './MatchedColumns.svelte';
  import Outcome from './Outcome.svelte';
  import { scorer } from './scorer.svelte';

  const { question, match, scored, error, file, running } = $derived(scorer);

  $effect(() => {
    if (question && !untrack(() => match?.outline)) void scorer.matchFile(question);
  });

  $effect(() => {
    if (question) return claimDrops({ title: 'Drop to score', take: scorer.takeDropped });
  });
</script>

{#if !question}
  {#if app.data}
    <NoResults icon={PackageCheck} verb="score with" done="used" purpose="predict the rows of another file" />
  {:else}
    <EmptyState
      icon={PackageCheck}
      title="No model to score with"
      message="Open a saved model, or open a table and run the models."
    >
      <Button variant="primary" onclick={scorer.chooseModel}>Open a model…</Button>
    </EmptyState>
  {/if}
{:else if !match}
  <EmptyState title="Reading {file?.fileName ?? question.modelName}…" />
{:else if !match.outline}
  <EmptyState icon={CircleAlert} title="The model cannot be used" message={match.error}>
    <Button onclick={() => scorer.matchFile(question)}>Try again</Button>
  </EmptyState>
{:else if !file || !match.matching}
  <EmptyState
    icon={FileUp}
    title="Choose a file to score"
    message="Or drop it here. It needs the {counted(
      match.outline.inputs.length,
      'column',
    )} that {question.modelName} predicts {match.outline
      .target} from, in any order. Other columns are passed on as they are."
  >
    <Button variant="primary" onclick={scorer.chooseFile}>Choose a file…</Button>
  </EmptyState>
{:else}
  {#if running}
    <Callout message="Scoring {file.fileName}. The other screens can be used meanwhile." />
  {:else if error}
    <Callout tone="danger" message={error}>
      <Answers data={file} message={error} onchange={scorer.setOptions} />
    </Callout>
  {/if}
  {#if scored}<Outcome {scored} />{/if}
  {#if match.matching.preview}
    <MatchedColumns outline={match.outline} matching={match.matching} preview={match.matching.preview} />
  {/if}
{/if}
