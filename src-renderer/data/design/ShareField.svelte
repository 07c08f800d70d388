<!-- @component A share of the rows, typed as a percentage. -->
<script lang="ts">
  import SettingField from '../../components/SettingField.svelte';

  interface Props {
    label: string;
    help: string;
    initial: number;
    limits: { min: number; max: number };
    share: number;
    onchange: (share: number) => void;
  }

  const { label, help, initial, limits, share, onchange }: Props = $props();
  const percent = (value: number): number => Number((100 * value).toPrecision(12));
</script>

<SettingField
  setting={{
    kind: 'number',
    label,
    help,
    initial: percent(initial),
    min: percent(limits.min),
    max: percent(limits.max),
  }}
  value={percent(share)}
  onchange={(value) => onchange(Number(value) / 100)}
/>
