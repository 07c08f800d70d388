<!-- @component The field for a setting that has a number for each class, or for each way of mistaking one for another. -->
<script lang="ts">
  import { matrixOf, vectorOf, writeEntries, type ClassEntry } from '$shared/by-class';
  import { toFailure } from '$shared/errors';
  import { parseSetting, type ClassSetting, type SettingValue } from '$shared/settings';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import ClassNumbers from './ClassNumbers.svelte';
  import MistakeNumbers from './MistakeNumbers.svelte';

  interface Props {
    setting: ClassSetting;
    value: string;
    /** Empty until a target is chosen. */
    classes: string[];
    /** Starts with the matrix shown. */
    open?: boolean;
    onchange: (value: SettingValue) => void;
  }

  const { setting, value, classes, open = false, onchange }: Props = $props();
  const { label, kind, initial } = $derived(setting);
  const presets = $derived('options' in setting ? setting.options : { equal: 'Equal' });
  /** A matrix of ones is stored as `equal`, so that it is open has to be remembered here. */
  let opened = $derived(open);
  const given = $derived(opened || !Object.hasOwn(presets, value));
  let refusal = $derived.by((): string | undefined => void value);

  const numbers = $derived.by((): { vector?: number[] | null; matrix?: number[][] | null; stale?: string } => {
    if (!given || classes.length === 0) return {};
    try {
      if (kind === 'perClass') return { vector: vectorOf(label, value, classes) };
      return { matrix: matrixOf(label, value, classes) ?? classes.map((row) => classes.map((own) => +(own !== row))) };
    } catch (error) {
      return { stale: `${toFailure(error).message} Reset this setting to start again.` };
    }
  });

  function apply(entries: ClassEntry[]): boolean {
    try {
      onchange(parseSetting(label, setting, writeEntries(entries) || initial));
      refusal = undefined;
    } catch {
      refusal = `Type a number ${kind === 'perClass' ? 'above 0' : 'from 0'}, up to a billion.`;
    }
    return refusal === undefined;
  }

  const applyVector = (vector: number[]): boolean =>
    apply(vector.map((own, code) => ({ classes: [classes[code]], value: own })));

  const applyMatrix = (matrix: number[][]): boolean =>
    apply(
      matrix.flatMap((row, actual) =>
        row.flatMap((own, predicted) =>
          own === +(actual !== predicted) ? [] : { classes: [classes[actual], classes[predicted]], value: own },
        ),
      ),
    );

  function choose(choice: string): void {
    refusal = undefined;
    opened = choice === 'given' && kind === 'perMistake';
    if (choice !== 'given') onchange(choice);
    else if (kind === 'perClass') applyVector(classes.map(() => 1));
  }
</script>

<Field
  {label}
  help={setting.help}
  error={refusal ?? numbers.stale}
  onreset={given || value !== initial ? () => choose(initial) : undefined}
>
  {#snippet children(control)}
    <Select
      {...control}
      value={given ? 'given' : value}
      options={[
        ...Object.entries(presets).map(([value, label]) => ({ value, label })),
        { value: 'given', label: 'By class', disabled: classes.length === 0 },
      ]}
      onchange={choose}
    />
  {/snippet}
</Field>

{#if numbers.vector}
  <ClassNumbers {label} {classes} numbers={numbers.vector} apply={applyVector} />
{:else if numbers.matrix}
  <MistakeNumbers {label} {classes} numbers={numbers.matrix} apply={applyMatrix} />
{/if}
