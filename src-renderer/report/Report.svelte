<script lang="ts">
  import type { ReportData } from '$shared/report';
  import { verdict } from '$shared/verdict';

  const { data }: { data: ReportData } = $props();
</script>

<svelte:head><title>Predicting {data.study.target}</title></svelte:head>

<main>
  <h1>Predicting {data.study.target}</h1>
  <p>{verdict(data.models, data.study.task)}</p>
</main>

<style>
  main {
    margin: auto;
  }
</style>
