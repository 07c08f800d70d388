<!-- @component Names the level that the ticked ones are to become. -->
<script lang="ts">
  import { mergeStep } from '$shared/shaping';
  import Button from '../components/Button.svelte';
  import { addSteps } from './steps/steps';

  const { column, levels, ondone }: { column: string; levels: string[]; ondone: () => void } = $props();
  let typed = $state('');

  function merge(event: SubmitEvent): void {
    event.preventDefault();
    addSteps(mergeStep(column, $state.snapshot(levels), typed.trim().normalize() || levels[0]));
    ondone();
  }
</script>

<form onsubmit={merge}>
  <input class="input" aria-label="Name of the merged level" placeholder={levels[0]} bind:value={typed} />
  <Button variant="primary" type="submit" disabled={levels.length === 1 && !typed.trim()}>
    {levels.length > 1 ? `Merge ${levels.length}` : 'Rename'}
  </Button>
</form>

<style>
  form {
    display: flex;
    flex: 1;
    gap: var(--space-2);
  }

  input {
    flex: 1;
    width: 6rem;
  }
</style>
