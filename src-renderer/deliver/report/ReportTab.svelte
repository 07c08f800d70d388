<!-- @component The report as it will be saved, beside the choices that shape it. -->
<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import FileText from '@lucide/svelte/icons/file-text';
  import Printer from '@lucide/svelte/icons/printer';
  import Sheet from '@lucide/svelte/icons/sheet';
  import NoResults from '../../compare/NoResults.svelte';
  import { results } from '../../compare/results.svelte';
  import StaleResults from '../../compare/StaleResults.svelte';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import Report from '../../report/Report.svelte';
  import { printReport, saveReport, saveReportAs } from '../../report/save';
  import { Preview } from './preview.svelte';
  import ReportForm from './ReportForm.svelte';

  const preview = new Preview();
  let saving = $state(false);

  async function save(action: () => Promise<void>): Promise<void> {
    saving = true;
    await action();
    saving = false;
  }
</script>

{#if results.current.length === 0}
  <NoResults icon={FileText} verb="report" done="reported" purpose="have results to report" />
{:else}
  <div class="tab">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
    <section class="preview" aria-label="Preview" tabindex="0">
      <div class="messages">
        <StaleResults leftOutOf="the report" />
        {#if preview.error}
          <Callout tone="danger" message={preview.error}><Button onclick={preview.load}>Try again</Button></Callout>
        {:else if !preview.contents}
          <p class="muted" role="status">Making the report…</p>
        {/if}
      </div>
      {#if preview.contents}<Report contents={preview.contents} preview />{/if}
    </section>
    <section class="choices" aria-label="Report choices">
      <div class="form"><ReportForm {preview} /></div>
      <footer aria-busy={saving}>
        <h2>Save as</h2>
        <Button variant="primary" icon={FileDown} label="Save as HTML" onclick={() => save(saveReport)}>HTML</Button>
        <Button icon={Printer} label="Save as PDF" onclick={() => save(printReport)}>PDF</Button>
        <Button icon={Sheet} label="Save the tables for Excel" onclick={() => save(() => saveReportAs('xlsx'))}>
          Excel
        </Button>
        <p class="help" role="status">
          {#if saving}Saving…{:else if preview.contents}
            The report {preview.contents.holdsRows ? 'shows values of single rows' : 'holds no data rows'}.
          {/if}
        </p>
      </footer>
    </section>
  </div>
{/if}

<style>
  .tab {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .preview {
    position: relative;
    flex: 1;
    min-width: 0;
    overflow: auto;
    outline-offset: -2px;
  }

  .messages:has(*) {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-4) var(--space-5) 0;
  }

  .choices {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(19.5rem, 22vw, 23rem);
    border-left: 1px solid var(--border);
    background: var(--surface);
  }

  .form {
    position: relative;
    flex: 1;
    overflow: hidden auto;
  }

  footer {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--border);
  }

  footer :is(h2, p) {
    grid-column: 1 / -1;
  }
</style>
