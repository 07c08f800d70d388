<script lang="ts">
  import { formatFixed } from '$shared/format';
  import type { Study } from '$shared/results';
  import type { ColumnSummary } from '$shared/table';
  import Card from '../components/Card.svelte';
  import { swatchOf } from './series';
  import { formatError, groupName, measureOf, type Grouped } from './subgroups';

  const { models, column, study }: { models: Grouped[]; column: ColumnSummary; study: Study } = $props();
  const scale = $derived(Math.max(...models[0].errors.map(({ value }) => value)));
</script>

<Card title="Figures by group" subtitle="{measureOf(study)}, with its 90% interval." flush>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <div tabindex="0" role="region" aria-label="Figures by group">
    <table class="table">
      <thead>
        <tr>
          <th scope="col">{column.name}</th>
          <th scope="col" class="number">Rows</th>
          {#each models as model (model.id)}
            <th scope="col" class="number">
              <span class="swatch" style:background={swatchOf(model)}></span>
              {model.name}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each models[0].groups as group, place (place)}
          <tr>
            <th scope="row">{groupName(group, column)}</th>
            <td class="number">{formatFixed(group.rows, 0)}</td>
            {#each models as { id, errors, worse } (id)}
              {const { value, low, high } = $derived(errors[place])}
              <td class="number">
                {#if worse.some((found) => found.group === place)}<span class="badge warning">Worse</span>{/if}
                {formatError(value, study, scale)}
                <small class="help">{formatError(low, study, scale)} to {formatError(high, study, scale)}</small>
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</Card>

<style>
  div {
    overflow-x: auto;
  }

  td {
    white-space: nowrap;
  }

  small {
    display: block;
    font-size: var(--text-xs);
    line-height: 1.15;
  }
</style>
