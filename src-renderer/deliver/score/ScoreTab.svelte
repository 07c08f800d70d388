<script lang="ts">
  import ModelPicker from '../ModelPicker.svelte';
</script>

<ModelPicker />
