<!-- @component The cards of a support vector machine. -->
<script lang="ts">
  import { formatNumber } from '$shared/format';
  import type { Study } from '$shared/results';
  import type { SvmDetails } from '$shared/svm';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { partLabels, PARTS, supportChart } from './charts';
  import MachineCharts from './MachineCharts.svelte';

  const MOST_BARS = 15;

  const { svm, study }: { svm: SvmDetails; study: Study } = $props();
  const ofClasses = $derived(study.task === 'classification');
  const labels = $derived(partLabels(ofClasses));
  const nameOf = (group: number): string => (ofClasses ? study.classes[group] : 'All rows');
  const shown = $derived(svm.support.toSorted((a, b) => b.on + b.beyond - a.on - a.beyond).slice(0, MOST_BARS));
  const names = $derived(shown.map(({ group }) => nameOf(group)));
  const cut = $derived(shown.length < svm.support.length ? ` These ${shown.length} classes have the most.` : '');
</script>

{#if svm.machines.length > 0}
  <MachineCharts {svm} {study} />
  <ChartCard
    title="Support vectors"
    caption="Only the rows {ofClasses
      ? 'on the margin or crossing it'
      : 'on or outside the tube'} shape the model.{cut}"
    description="Support vectors: {shown
      .map(
        ({ on, beyond, unused }, bar) =>
          `${names[bar]} ${formatNumber(on + beyond)} of ${formatNumber(on + beyond + unused)}`,
      )
      .join(', ')}."
    rows={() => [
      [ofClasses ? 'Class' : 'Rows', ...labels],
      ...svm.support.map((count) => [nameOf(count.group), ...PARTS.map((part) => count[part])]),
    ]}
    drawing={(theme) => supportChart(shown, names, labels, theme)}
    height={Math.max(ofClasses ? 180 : 140, 76 + 15 * shown.length)}
  />
{/if}
