<script lang="ts">
  import { registerTable } from '../../components/table-register';
  import type { SectionProps } from '../contents/sections';

  const { content }: SectionProps<'caveats' | 'terms'> = $props();

  registerTable(() => [['Subject', 'Text'], ...content]);
</script>

<dl>
  {#each content as [subject, text], place (place)}
    <div>
      <dt>{subject}</dt>
      <dd class="muted">{text}</dd>
    </div>
  {/each}
</dl>

<style>
  div {
    display: grid;
    grid-template-columns: 9rem minmax(0, 1fr);
    gap: var(--space-4);
    padding-block: 0.1875rem;
    overflow-wrap: anywhere;
    break-inside: avoid;
  }

  dt {
    font-weight: 500;
  }
</style>
