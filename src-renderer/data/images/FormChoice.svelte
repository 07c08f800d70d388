<!-- @component Whether rows of pixels are shown as pictures or as cells. -->
<script lang="ts">
  import Segmented from '../../components/Segmented.svelte';
  import { view } from '../view.svelte';

  const FORMS = [
    { value: 'pictures', label: 'Pictures' },
    { value: 'cells', label: 'Cells' },
  ] as const;
</script>

<Segmented label="Show rows as" options={FORMS} bind:value={view.pixels} />
