<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { DropdownMenu } from 'bits-ui';
  import { LEARNER_KINDS, LEARNERS, type LearnerKind } from '$shared/learners';
  import Button from '../components/Button.svelte';
  import { app, attempt, main } from '../store.svelte';
  import { objectionOf } from './objection';

  async function add(kind: LearnerKind): Promise<void> {
    app.modelId = (await attempt(main.addModel(kind))) ?? app.modelId;
  }
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      <Button {...props} variant="ghost" icon={Plus} aria-label="Add a model">Add</Button>
    {/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content class="popup" align="start" sideOffset={4} preventScroll={false} aria-label="Kinds of model">
    <div class="kinds">
      {#each LEARNER_KINDS.filter((kind) => kind !== 'baseline') as kind (kind)}
        {const { label, summary } = $derived(LEARNERS[kind])}
        {const objection = $derived(objectionOf({ kind, settings: {} }))}
        <DropdownMenu.Item class="popup-item" textValue={label} onSelect={() => add(kind)}>
          <div>
            <strong>{label}</strong>
            {#if objection}<span class="badge warning">Does not suit</span>{/if}
            <p class="help">{objection ?? summary}</p>
          </div>
        </DropdownMenu.Item>
      {/each}
    </div>
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  .kinds {
    display: grid;
    grid-template-columns: repeat(2, 21rem);
    max-height: 75vh;
    overflow-y: auto;
  }

  .kinds :global(.popup-item) {
    align-items: start;
  }

  strong {
    font-weight: 500;
  }
</style>
