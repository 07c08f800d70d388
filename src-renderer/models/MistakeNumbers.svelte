<!-- @component A number for each actual and predicted class: a whole matrix for a few classes, a row at a time for more. -->
<script lang="ts">
  import Select from '../components/Select.svelte';
  import ClassName from './ClassName.svelte';
  import NumberCell from './NumberCell.svelte';

  /** The most classes whose columns fit the panel. */
  const MATRIX_CLASSES = 4;

  interface Props {
    label: string;
    classes: string[];
    numbers: number[][];
    apply: (numbers: number[][]) => boolean;
  }

  const { label, classes, numbers, apply }: Props = $props();
  let wanted = $state(0);
  const shown = $derived(wanted < classes.length ? wanted : 0);
  const options = $derived(
    classes.map((name, actual) => {
      const changed = numbers[actual].filter((own, predicted) => predicted !== actual && own !== 1).length;
      return { value: actual, label: changed > 0 ? `${name} (${changed} set)` : name };
    }),
  );
</script>

{#snippet cell(actual: number, predicted: number)}
  <NumberCell
    label="{classes[actual]} taken for {classes[predicted]}"
    value={numbers[actual][predicted]}
    marked={numbers[actual][predicted] !== 1}
    apply={(own) => apply(numbers.with(actual, numbers[actual].with(predicted, own)))}
  />
{/snippet}

{#if classes.length <= MATRIX_CLASSES}
  <table aria-label="{label} by class">
    <thead>
      <tr>
        <td></td>
        <th colspan={classes.length} scope="colgroup" class="help">Predicted</th>
      </tr>
      <tr>
        <th scope="col" class="help actual">Actual</th>
        {#each classes as name, code (code)}<th scope="col" class="truncate" title={name}>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each classes as name, actual (actual)}
        <tr>
          <th scope="row" class="actual"><ClassName {name} code={actual} /></th>
          {#each classes.keys() as predicted (predicted)}
            {#if predicted === actual}<td class="muted right">0</td>{:else}<td>
                {@render cell(actual, predicted)}
              </td>{/if}
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{:else}
  <div class="choice">
    <span class="muted">When</span>
    <Select label="Actual class" {options} value={shown} onchange={(actual) => (wanted = actual)} />
    <span class="muted">is taken for</span>
  </div>
  {#key shown}
    <div class="list" role="group" aria-label="{label} by class">
      {#each classes as name, predicted (predicted)}
        {#if predicted !== shown}
          <ClassName {name} code={predicted} />
          {@render cell(shown, predicted)}
        {/if}
      {/each}
    </div>
  {/key}
{/if}

<style>
  table {
    width: 100%;
    border-spacing: 2px;
    font-size: var(--text-sm);
    table-layout: fixed;
  }

  th {
    font-weight: 400;
  }

  thead td {
    width: 30%;
  }

  .actual {
    text-align: left;
  }

  .right {
    padding-right: 0.4375rem;
    text-align: right;
  }

  .choice,
  .list {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }

  .list {
    grid-template-columns: minmax(0, 1fr) 4.5rem;
    max-height: 14rem;
    padding: 2px;
    overflow-y: auto;
  }
</style>
