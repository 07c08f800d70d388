<!-- @component The field for a described setting. Only valid values reach `onchange`. -->
<script lang="ts">
  import { toFailure } from '$shared/errors';
  import { allowedValues, parseSetting, type Setting, type SettingValue } from '$shared/settings';
  import Field from './Field.svelte';
  import Select from './Select.svelte';

  interface Props {
    setting: Setting;
    value: SettingValue;
    onchange: (value: SettingValue) => void;
  }

  const { setting, value, onchange }: Props = $props();
  const applied = $derived(String(value));
  let text = $derived(applied);
  let error = $derived.by((): string | undefined => void applied);

  function apply(typed: string): void {
    text = typed;
    try {
      const parsed = parseSetting(setting.label, setting, typed.trim() === '' ? setting.initial : typed);
      error = undefined;
      text = String(parsed);
      if (parsed !== value) onchange(parsed);
    } catch (refusal) {
      error = `${toFailure(refusal).message} It is still ${applied}.`;
    }
  }
</script>

<Field
  label={setting.label}
  help={setting.help}
  {error}
  onreset={value !== setting.initial || error ? () => apply('') : undefined}
>
  {#snippet children(control)}
    {#if setting.kind === 'choice'}
      <Select
        {...control}
        value={applied}
        options={Object.entries(setting.options).map(([value, label]) => ({ value, label }))}
        onchange={apply}
      />
    {:else}
      <input
        {...control}
        class="input number"
        autocomplete="off"
        title="Takes {allowedValues(setting)}"
        placeholder={String(setting.initial)}
        aria-invalid={error !== undefined}
        bind:value={text}
        onchange={() => apply(text)}
        onkeydown={({ key }) => key === 'Escape' && apply(applied)}
      />
    {/if}
  {/snippet}
</Field>

<style>
  input {
    width: 5.5rem;
  }
</style>
