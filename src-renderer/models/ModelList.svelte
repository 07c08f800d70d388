<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Button from '../components/Button.svelte';
  import { app, attempt, main } from '../store.svelte';
  import AddModel from './AddModel.svelte';
  import ModelStatus from './ModelStatus.svelte';
  import { objectionOf } from './objection';

  const { selected }: { selected: string } = $props();
  const due = $derived(
    app.models.some((model) => model.progress === null && (!model.result || model.stale) && !objectionOf(model)),
  );

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const item = event.currentTarget.parentElement;
    const next = { ArrowUp: item?.previousElementSibling, ArrowDown: item?.nextElementSibling }[event.key];
    const button = next?.querySelector('button');
    if (!button) return;
    event.preventDefault();
    button.focus();
    button.click();
  }
</script>

<section aria-label="Models">
  <header>
    <h2>Models</h2>
    <AddModel />
  </header>
  <ul class="plain-list">
    {#each app.models as model (model.id)}
      <li>
        <button
          type="button"
          aria-current={model.id === selected}
          onclick={() => (app.modelId = model.id)}
          onkeydown={step}
        >
          <strong class="truncate" title={model.name}>{model.name}</strong>
          <ModelStatus {model} />
        </button>
      </li>
    {/each}
  </ul>
  <footer>
    <Button
      icon={Play}
      disabled={!app.canRun || !due}
      title="Runs the models that have no current result"
      onclick={() => attempt(main.run())}
    >
      Run all
    </Button>
  </footer>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(12.5rem, 15vw, 17rem);
    border-right: 1px solid var(--border);
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: 2.75rem;
    padding: 0 var(--space-2) 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  h2 {
    font-size: var(--text-lg);
  }

  ul {
    padding: var(--space-2);
    overflow-y: auto;
  }

  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    margin-bottom: 0.125rem;
    padding: 0.375rem var(--space-2);
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-current='true'] {
    background: var(--accent-soft);
  }

  strong {
    font-weight: 500;
  }

  footer {
    display: grid;
    padding: 0 var(--space-2) var(--space-4);
  }
</style>
