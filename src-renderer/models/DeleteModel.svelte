<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { ModelEntry } from '$shared/protocol';
  import Button from '../components/Button.svelte';
  import { attempt, main, tell } from '../store.svelte';

  const { model }: { model: ModelEntry } = $props();

  const remove = (): Promise<void> =>
    attempt(async () => {
      const { id, name } = model;
      await main.removeModel(id);
      tell(`Deleted ${name}.`, { undoable: true });
    });
</script>

<Button variant="ghost" icon={Trash} label="Delete model" onclick={remove} />
