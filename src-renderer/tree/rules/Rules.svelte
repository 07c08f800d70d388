<!-- @component The leaves as a table of rules. Only the lines in view exist, as there may be thousands. -->
<script lang="ts">
  import { counted, formatNumber } from '$shared/format';
  import { clamp } from '$shared/numbers';
  import Button from '../../components/Button.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { inView, revealing } from '../../components/scroll';
  import Select from '../../components/Select.svelte';
  import { classColour } from '../../styles/palette';
  import { textWidth } from '../labels';
  import { colourOf, type Scene } from '../scene';
  import { figureColumns } from './columns';
  import { forSpreadsheet, matching, MISSING_NOTE, rulesOf, sortedBy, type Rule } from './rules';
  import RuleText from './RuleText.svelte';

  interface Props {
    scene: Scene;
    selected: number;
    onchoose: (leaf: number) => void;
    /** Asks for the chosen rule's leaf to be shown in the diagram. */
    onlocate: () => void;
  }

  const { scene, selected, onchoose, onlocate }: Props = $props();
  const id = $props.id();
  /** The lines of text that a rule may take, and how many rules are measured to see what they need. */
  const [MOST_LINES, MEASURED] = [4, 100];
  const HEAD = 48;
  const OWN_CLASS = -1;

  let box: HTMLElement;
  let top = $state(0);
  let boxSize = $state.raw<DOMRectReadOnly>();
  let ruleSize = $state.raw<DOMRectReadOnly>();
  let search = $state('');
  let judgedFor = $state(OWN_CLASS);
  let order = $state({ by: 'Learning rows', falling: true });

  const { tree, study } = $derived(scene);
  const height = $derived(boxSize?.height ?? 0);
  const chosenClass = $derived(judgedFor === OWN_CLASS ? null : judgedFor);
  const rules = $derived(rulesOf(scene, chosenClass));
  const figures = $derived(figureColumns(scene));
  const tested = $derived(figures.filter(({ set }) => set === 'Test').length);
  const listed = $derived.by(() => {
    const matches = matching(rules, search);
    if (order.by === 'rule') return order.falling ? matches.toReversed() : matches;
    const prediction = ({ leaf }: Rule): number => tree.nodes[leaf].prediction;
    return sortedBy(matches, figures.find(({ id }) => id === order.by)?.value ?? prediction, order.falling);
  });
  const lines = $derived.by(() => {
    const sample = rules.filter((_, place) => place % Math.ceil(rules.length / MEASURED) === 0);
    const longest = Math.max(...sample.map(({ text }) => textWidth(text, 12)));
    return clamp(Math.ceil(longest / (0.95 * (ruleSize?.width || 1))), 1, MOST_LINES);
  });
  const line = $derived(Math.max(30, 15 * lines + 6));
  const shown = $derived(
    inView(clamp(top, 0, listed.length * line - height) - line, height + 2 * line, line, listed.length),
  );
  const above = $derived(shown[0] ?? 0);
  const chosen = $derived(listed.findIndex(({ leaf }) => leaf === selected));

  function sort(by: string): void {
    order = { by, falling: order.by === by ? !order.falling : by !== 'rule' };
    box.scrollTo({ top: 0 });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter' && chosen >= 0) return onlocate();
    const page = Math.floor((height - HEAD) / line);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    const place = clamp(chosen + steps[event.key as keyof typeof steps], 0, listed.length - 1);
    onchoose(listed[place].leaf);
    box.scrollTo({ top: revealing(top, height - HEAD, line, place) });
  }
</script>

{#snippet heading(by: string, label: string, help: string, kind: string)}
  {const direction = $derived(order.by !== by ? undefined : order.falling ? 'descending' : 'ascending')}
  <th scope="col" class={kind} aria-sort={direction}>
    <button title={help} onclick={() => sort(by)}>{label}</button>
  </th>
{/snippet}

<div class="tools">
  <input
    class="input"
    type="search"
    placeholder="Find a rule"
    aria-label="Find a rule"
    bind:value={search}
    oninput={() => box.scrollTo({ top: 0 })}
  />
  <span class="help" role="status">
    {listed.length < rules.length ? `${formatNumber(listed.length)} of ` : ''}{counted(rules.length, 'rule')}
  </span>
  {#if study.task === 'classification'}
    <label class="help" for="{id}-class">Confidence and lift for</label>
    <Select
      id="{id}-class"
      bind:value={judgedFor}
      options={[
        { value: OWN_CLASS, label: 'predicted class' },
        ...study.classes.map((label, value) => ({ value, label })),
      ]}
    />
  {/if}
  <Button variant="ghost" disabled={chosen < 0} onclick={onlocate}>Show in diagram</Button>
  <CopyTableButton rows={() => forSpreadsheet(listed, scene, chosenClass)} label="Copy rules" />
</div>

<div class="box" bind:this={box} bind:contentRect={boxSize} onscroll={() => (top = box.scrollTop)}>
  {#if listed.length === 0}
    <EmptyState title="No rule has all of those words" message="Try a column’s name, a category or a prediction." />
  {:else}
    <table
      class="table"
      role="grid"
      tabindex="0"
      aria-label="Rules"
      aria-rowcount={listed.length + 2}
      aria-activedescendant={shown.includes(chosen) ? `${id}-${selected}` : undefined}
      style:--line="{line}px"
      style:--lines={lines}
      style:--head="{HEAD}px"
      {onkeydown}
    >
      <colgroup>
        <col /><col class="prediction" />
        {#each figures as { id, label } (id)}<col class={label.toLowerCase()} />{/each}
      </colgroup>
      <thead>
        <tr aria-rowindex="1" class="sets">
          <td bind:contentRect={ruleSize}></td><td></td>
          <th scope="colgroup" class="first" colspan={figures.length - tested}>Learning rows</th>
          {#if tested}<th scope="colgroup" class="first" colspan={tested}>Test rows</th>{/if}
        </tr>
        <tr aria-rowindex="2">
          {@render heading('rule', 'Rule', 'Sorts the leaves from left to right', '')}
          {@render heading(
            'prediction',
            scene.member?.adds ? 'Adds' : 'Predicts',
            study.target,
            study.task === 'regression' ? 'number' : '',
          )}
          {#each figures as { id, label, help } (id)}
            {@render heading(id, label, help, label === 'Rows' ? 'number first' : 'number')}
          {/each}
        </tr>
      </thead>
      <tbody>
        <tr aria-hidden="true" style:height="{above * line}px"></tr>
        {#each shown as place (place)}
          {const rule = $derived(listed[place])}
          {const node = $derived(tree.nodes[rule.leaf])}
          <tr
            id="{id}-{rule.leaf}"
            class={['line', { selected: place === chosen }]}
            aria-rowindex={place + 3}
            aria-selected={place === chosen}
            onclick={() => onchoose(rule.leaf)}
            ondblclick={onlocate}
          >
            <th scope="row" title={rule.text}><p><RuleText {tree} leaf={rule.leaf} gaps={rule.gaps} /></p></th>
            <td class={['truncate', { number: !node.mix }]} title={rule.prediction}>
              {#if node.mix}<span class="swatch" style:background={classColour(node.prediction)}></span>{/if}
              {rule.prediction}
              {#if !node.mix}<span class="swatch" style:background={colourOf(scene, node)}></span>{/if}
            </td>
            {#each figures as { id, label, text } (id)}
              <td class={['number', { first: label === 'Rows' }]}>{text(rule)}</td>
            {/each}
          </tr>
        {/each}
        <tr aria-hidden="true" style:height="{(listed.length - above - shown.length) * line}px"></tr>
      </tbody>
    </table>
  {/if}
</div>

<p class="help note">
  {scene.member && !rules.some(({ gaps }) => gaps)
    ? 'A rule mentions missing values only where learning rows have them.'
    : MISSING_NOTE}
  {#if rules.some(({ gaps }) => gaps)}† marks where this may be so.{/if}
</p>

<style>
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
    white-space: nowrap;

    input {
      flex: 0 1 12rem;
    }

    [role='status'] {
      flex: 1;
    }

    :global(span:has(select)) {
      flex: none;
    }

    :global(select) {
      max-width: 12rem;
    }
  }

  .box {
    flex: 1;
    overflow: auto;
    background: var(--surface);
    overflow-anchor: none;
  }

  table {
    min-width: 38rem;
    border-collapse: separate;
    border-spacing: 0;
    font-size: var(--text-sm);
    table-layout: fixed;
  }

  col:not(:first-child) {
    width: 3.125rem;
  }

  col.support {
    width: 3.875rem;
  }

  col:is(.prediction, .confidence, .actual, .difference) {
    width: 4.875rem;
  }

  th,
  td {
    padding: 0 var(--space-2) 0 0;
  }

  tr > :first-child {
    padding-left: var(--space-4);
  }

  thead {
    position: sticky;
    top: 0;
    background: var(--background);

    tr {
      height: calc(var(--head) / 2);
    }
  }

  .sets > * {
    padding-left: var(--space-2);
    border-bottom: 0;
    color: var(--text);
  }

  .first {
    border-left: 1px solid var(--border);
  }

  [aria-sort] {
    color: var(--accent);

    button::after {
      position: absolute;
      content: '↑' / '';
      font-size: 0.625rem;
      line-height: 1.125rem;
    }
  }

  [aria-sort='descending'] button::after {
    content: '↓' / '';
  }

  .line {
    height: var(--line);
    cursor: pointer;

    &:hover:not(.selected) {
      background: var(--background);
    }

    p {
      display: -webkit-box;
      overflow: hidden;
      font-weight: 400;
      overflow-wrap: anywhere;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: var(--lines);
      line-clamp: var(--lines);
      line-height: 1.25;
    }
  }

  .note {
    padding: var(--space-1) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
