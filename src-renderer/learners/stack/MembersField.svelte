<!--
@component The members of a combination, as ticks on the project's models. A member holds its own copy of a model's
settings, so one that no model matches any longer is shown apart, with the ways to mend it.
-->
<script lang="ts">
  import { studyExtent } from '$shared/extent';
  import { membersFor } from '$shared/learners/stack';
  import { departuresInWords, parseMembers, writeMember, writeMembers, type ListedMember } from '$shared/member-list';
  import type { MembersSetting } from '$shared/settings';
  import { objectionTo } from '$shared/suitability';
  import Button from '../../components/Button.svelte';
  import { app } from '../../store.svelte';

  interface Props {
    setting: MembersSetting;
    value: string;
    onchange: (value: string) => void;
  }

  const { setting, value, onchange }: Props = $props();
  const { specs, initial } = $derived(setting);
  const study = $derived(app.plannedStudy);
  const members = $derived(value === initial ? [] : (parseMembers(value, specs) ?? []));
  const placeOf = (model: ListedMember): number => members.map(writeMember).indexOf(writeMember(model));
  const models = $derived(app.models.filter(({ kind }) => Object.hasOwn(specs, kind)));
  // A tree's shape is not among its settings, so no member can hold it.
  const plain = $derived(models.filter(({ shape }) => !shape));
  const unmatched = $derived([...members.keys()].filter((place) => !plain.some((model) => placeOf(model) === place)));

  const help = $derived.by(() => {
    const labels = (listed: ListedMember[]): string => listed.map(({ kind }) => specs[kind].label).join(', ');
    if (members.length === 1) return 'Tick another: one model alone is no combination.';
    if (members.length > 1) return `In order: ${labels(members)}.`;
    if (!study) return setting.help;
    return `Tick the models to combine. With none ticked: ${labels(membersFor(initial, specs, studyExtent(study)))}.`;
  });

  const apply = (changed: ListedMember[]): void => onchange(writeMembers(changed) || initial);
  const toggle = (model: ListedMember): void =>
    apply(placeOf(model) < 0 ? [...members, model] : members.toSpliced(placeOf(model), 1));
</script>

<fieldset>
  <legend>{setting.label}</legend>
  <p class="help">{help}</p>
  {#each models as model (model.id)}
    {const ticked = $derived(!model.shape && placeOf(model) >= 0)}
    {const obstacle = $derived(
      model.shape
        ? 'A tree shaped in the studio cannot be a member.'
        : study && objectionTo(model, study) && 'It does not suit this table.',
    )}
    <label>
      <input type="checkbox" checked={ticked} disabled={Boolean(obstacle) && !ticked} onchange={() => toggle(model)} />
      <span class="truncate" title={model.name}>{model.name}</span>
      <span class="help">{obstacle || departuresInWords(model, specs)}</span>
    </label>
  {/each}
  {#each unmatched as place (place)}
    {const member = $derived(members[place])}
    {const { label } = $derived(specs[member.kind])}
    <div class="unmatched" role="status">
      <p>
        The member {label} was ticked with {departuresInWords(member, specs) || 'its initial settings'}. Its model has
        since been changed or deleted; the member has not.
      </p>
      {#each plain.filter((model) => model.kind === member.kind && placeOf(model) < 0) as model (model.id)}
        <Button onclick={() => apply(members.with(place, model))}>
          <span class="truncate">Use {model.name} as it is now</span>
        </Button>
      {/each}
      <Button aria-label="Remove the member {label}" onclick={() => apply(members.toSpliced(place, 1))}>Remove</Button>
    </div>
  {/each}
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0 0 0.125rem;
    font-weight: 500;
  }

  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 var(--space-2);
    padding: 0.125rem 0;
  }

  input {
    margin: 0;
    accent-color: var(--accent);
  }

  label .help {
    grid-column: 2;
    overflow-wrap: anywhere;
  }

  .unmatched {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--warning-soft);

    p {
      flex-basis: 100%;
      font-size: var(--text-sm);
      overflow-wrap: anywhere;
    }

    > :global(button) {
      max-width: 100%;
    }
  }
</style>
