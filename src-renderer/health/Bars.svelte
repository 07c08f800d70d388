<!-- @component A finding's picture. It is a table with bars in it, so it reads aloud, and shows without a script. -->
<script lang="ts">
  import { formatFixed, formatPercent } from '$shared/format';
  import type { Picture } from '$shared/health';

  const { picture }: { picture: Picture } = $props();
  const { title, unit, series, bars } = $derived(picture);
  const longest = $derived(Math.max(...bars.flatMap(({ values }) => values)));
  const figure = (value: number): string => (unit === 'rows' ? formatFixed(value, 0) : formatPercent(value));
</script>

<table>
  <caption class="help"><span class="truncate" {title}>{title}</span></caption>
  <colgroup><col /></colgroup>
  {#if series}
    <thead>
      <tr>
        <td></td>
        {#each series as name (name)}<th scope="col">{name}</th>{/each}
      </tr>
    </thead>
  {/if}
  <tbody>
    {#each bars as { label, values }, place (place)}
      <tr>
        <th scope="row" class="truncate" title={label}>{label}</th>
        {#each values as value, own (own)}
          <td>
            <div class="cell">
              <span class="number">{figure(value)}</span>
              <span class="track">
                <span
                  class={['bar', { stressed: series ? own === 1 : place < bars.length - 1 }]}
                  style:width="{(100 * value) / longest}%"
                ></span>
              </span>
            </div>
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: var(--text-sm);
    table-layout: fixed;
  }

  caption {
    padding-bottom: 2px;
    text-align: left;
  }

  caption span {
    display: grid;
    contain: inline-size;
  }

  col {
    width: 7.5rem;
  }

  th,
  td {
    padding: 0 var(--space-2) 0 0;
  }

  th {
    color: var(--text-muted);
    font-weight: 400;
    text-align: left;
  }

  .cell {
    display: grid;
    grid-template-columns: 3rem 1fr;
    align-items: center;
    gap: var(--space-2);
  }

  .bar {
    display: block;
    height: 0.625rem;
    border-radius: 2px;
    background: var(--mark);
    print-color-adjust: exact;
  }

  .stressed {
    background: var(--accent);
  }
</style>
