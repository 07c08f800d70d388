<!-- @component The rules that cover the most rows, for a report. -->
<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import { ruleOf } from '../conditions';
  import type { Scene } from '../scene';
  import { figureColumns } from './columns';
  import { forSpreadsheet, MISSING_NOTE, rulesOf, sortedBy } from './rules';
  import RuleText from './RuleText.svelte';

  const { scene, name }: { scene: Scene; name: string } = $props();
  /** About a page and a half. */
  const ROOM = { rules: 40, conditions: 150, levels: 5 };

  const rules = $derived(sortedBy(rulesOf(scene, null), ({ learning }) => learning.rows, true));
  const shown = $derived.by(() => {
    let conditions = 0;
    return rules
      .slice(0, ROOM.rules)
      .filter(({ leaf }) => (conditions += ruleOf(scene.tree, leaf).length) <= ROOM.conditions);
  });
  const figures = $derived(figureColumns(scene));
  const covered = $derived(
    formatPercent(
      shown.reduce((sum, { learning }) => sum + learning.support, 0),
      0,
    ),
  );
</script>

<Card
  title="Rules"
  subtitle={rules.length > shown.length
    ? `The ${shown.length} largest of ${counted(rules.length, 'rule')}, which hold ${covered} of the learning rows.`
    : 'One for each leaf, largest first.'}
  flush
  long
>
  {#snippet actions()}
    <div class="needs-script">
      <CopyTableButton rows={() => forSpreadsheet(rules, scene, null)} label="Copy all rules: {name}" />
    </div>
  {/snippet}
  <table class="table">
    <thead>
      <tr>
        <th>Rule</th>
        <th>Predicts</th>
        {#each figures as { id, set, label } (id)}<th class="number">{set}<br />{label.toLowerCase()}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each shown as rule (rule.leaf)}
        <tr>
          <td class="words" title={rule.text}>
            <RuleText tree={scene.tree} leaf={rule.leaf} gaps={false} mostLevels={ROOM.levels} />
          </td>
          <td class="words">{rule.prediction}</td>
          {#each figures as { id, text } (id)}<td class="number">{text(rule)}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="help">{MISSING_NOTE} The report’s workbook has every rule in full.</p>
</Card>

<style>
  table {
    font-size: var(--text-sm);
  }

  .words {
    min-width: 5rem;
    overflow-wrap: anywhere;
  }

  p {
    padding: var(--space-2) var(--space-3);
  }
</style>
