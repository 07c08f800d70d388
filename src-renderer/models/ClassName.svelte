<script lang="ts">
  import { classColour } from '../styles/palette';

  const { name, code }: { name: string; code: number } = $props();
</script>

<div class="truncate" title={name}><span class="swatch" style:background={classColour(code)}></span> {name}</div>
