<!-- @component Marks a tree that was sized or edited in the studio. -->
<script lang="ts">
  import { isEdited, shapeNote, type Shape } from '$shared/studio';

  const { shape }: { shape: Shape | undefined } = $props();
</script>

{#if shape}
  <span class="badge" title={shapeNote(shape)}>{isEdited(shape) ? 'Edited' : 'Sized by eye'}</span>
{/if}
