<script lang="ts">
  import { metricsOf, METRICS, type Metric } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import Select from '../components/Select.svelte';

  interface Props {
    study: Study;
    label: string;
    value: Metric;
    onchange: (metric: Metric) => void;
  }

  const { study, ...rest }: Props = $props();
</script>

<Select {...rest} options={metricsOf(study).map((value) => ({ value, label: METRICS[value].label }))} />
