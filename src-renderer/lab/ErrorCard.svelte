<!-- @component The MSE and its two parts along a setting. -->
<script lang="ts">
  import type { Part } from '$shared/lab/lab';
  import Select from '../components/Select.svelte';
  import { errorFigure, type ErrorPicture } from './charts';
  import FigureCard from './FigureCard.svelte';
  import type { CurvePoint } from './trial-view';

  interface Props extends Pick<ErrorPicture, 'setting' | 'logSetting' | 'chosen'> {
    title: string;
    reading: string;
    /** All that the setting can be. */
    values: number[];
    points: CurvePoint[];
    labels: Record<Part, string>;
  }

  const PARTS = ['mse', 'systematic', 'variance'] as const;
  const SCALES = [
    { value: 'near', label: 'Linear' },
    { value: 'log', label: 'Log' },
  ] as const;

  const { title, reading, values, points, labels, setting, logSetting, chosen }: Props = $props();
  let scale = $state<'near' | 'log'>('near');

  const gaps = $derived(
    points.some(({ swamped }) => swamped) ? ' Where the fits vary wildly, the bias cannot be measured.' : '',
  );
  const drawn = $derived(
    errorFigure({
      setting,
      logSetting,
      chosen,
      scale,
      ends: [values[0], values[values.length - 1]],
      at: points.map(({ at }) => at),
      series: PARTS.map((part) => ({
        label: labels[part],
        errors: points.map((point) => (part === 'systematic' && point.swamped ? NaN : point[part])),
      })),
    }),
  );
</script>

<FigureCard figure={{ title, reading: reading + gaps, ...drawn }} height={210}>
  {#snippet controls()}<Select quiet label="Scale: {title}" options={SCALES} bind:value={scale} />{/snippet}
</FigureCard>
