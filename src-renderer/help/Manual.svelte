<!-- @component The manual, over the window: contents, search, and the page on show. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import X from '@lucide/svelte/icons/x';
  import { tick, untrack } from 'svelte';
  import manual from 'virtual:manual';
  import { pageOf } from '$shared/manual';
  import Button from '../components/Button.svelte';
  import Contents from './Contents.svelte';
  import Matches from './Matches.svelte';
  import Prose from './Prose.svelte';
  import { help } from './request.svelte';
  import { searcher } from './search';

  /** A page, or the matches of a search from it. Without `scroll`, it opens at its address. */
  interface Place {
    address: string;
    query: string;
    scroll?: number;
  }

  /** `topic` gives the address for the screen behind. */
  const { topic }: { topic: () => string } = $props();

  const pages = manual.parts.flatMap((part) => part.pages);
  const search = searcher(pages);

  let dialog: HTMLDialogElement;
  let field: HTMLInputElement;
  let reading: HTMLElement;
  let address = $state('');
  let query = $state('');
  let earlier = $state.raw<Place[]>([]);
  /** A closed dialog has no scroll position to ask for. */
  let scroll = 0;
  let lastTopic: string | undefined;

  const page = $derived(pages.find(({ name }) => name === pageOf(address)) ?? pages[0]);
  const found = $derived(query.trim() ? search(query) : null);

  async function show(place: Place): Promise<void> {
    ({ address, query } = place);
    await tick();
    const heading = reading.querySelector<HTMLElement>(`[data-address="${place.address}"]`);
    (heading ?? field).focus({ preventScroll: true });
    if (place.scroll === undefined) heading?.scrollIntoView();
    else reading.scrollTop = place.scroll;
  }

  function go(to: string): Promise<void> {
    if (address && (to !== address || query)) earlier = [...earlier, { address, query, scroll }];
    return show({ address: to, query: '' });
  }

  function back(): void {
    void show(earlier[earlier.length - 1]);
    earlier = earlier.slice(0, -1);
  }

  /** Someone who closes the manual to try a step, and opens it on the same screen, reads on where they were. */
  async function open(asked?: string): Promise<void> {
    dialog.showModal();
    const here = topic();
    const resumed = asked === undefined && here === lastTopic;
    lastTopic = asked === undefined ? here : undefined;
    await (resumed ? show({ address, query, scroll }) : go(asked ?? here));
    field.focus();
  }

  $effect(() => {
    const { request } = help;
    if (request) void untrack(() => open(request.address));
  });

  /** Links lead within the manual, and never change the window's own address. */
  function follow(event: MouseEvent): void {
    const link = (event.target as Element).closest('a');
    if (!link) return;
    event.preventDefault();
    void go(link.getAttribute('href')!.slice('#/'.length));
  }

  function onSearchKey({ key }: KeyboardEvent): void {
    if (key === 'Enter' && found?.length) void go(found[0].address);
    if (key === 'ArrowDown' || key === 'PageDown') (found ? reading.querySelector('a') : reading)?.focus();
  }
</script>

<!-- A paste is kept from the Start screen, which would open it as a table. -->
<dialog
  class="popup"
  aria-label="Help"
  bind:this={dialog}
  onclick={follow}
  onauxclick={(event) => event.button === 1 && follow(event)}
  onpaste={(event) => event.stopPropagation()}
>
  <div class="bar">
    <Button variant="ghost" icon={ArrowLeft} label="Back" disabled={earlier.length === 0} onclick={back} />
    <strong>Help</strong>
    <span class="help">Coppice {manual.version}</span>
    <input
      class="input"
      type="search"
      aria-label="Search the manual"
      placeholder="Search the manual"
      bind:this={field}
      bind:value={query}
      oninput={() => (reading.scrollTop = 0)}
      onkeydown={onSearchKey}
    />
    <Button variant="ghost" icon={X} label="Close Help" onclick={() => dialog.close()} />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (The keyboard has to reach it to scroll it.) -->
  <section
    aria-label={found ? 'Search results' : page.title}
    tabindex="0"
    bind:this={reading}
    onscroll={() => dialog.open && (scroll = reading.scrollTop)}
  >
    {#if found}<Matches {found} />{:else}<Prose html={page.html} />{/if}
  </section>
  <Contents parts={manual.parts} shown={found ? null : page} />
</dialog>

<style>
  dialog {
    width: 68rem;
    max-width: calc(100vw - 2 * var(--space-5));
    height: 100%;
    max-height: min(100vh - 2 * var(--space-5), 70rem);
    padding: 0;
    overflow: clip;
    color: inherit;
  }

  dialog[open] {
    display: grid;
    grid-template: 'bar bar' auto 'contents page' minmax(0, 1fr) / 15rem minmax(0, 1fr);
  }

  dialog::backdrop {
    background: #0006;
  }

  .bar {
    display: flex;
    grid-area: bar;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  strong {
    font-weight: 600;
  }

  input {
    width: 20rem;
    margin-left: auto;
  }

  section {
    grid-area: page;
    overflow: auto;
    padding: var(--space-5) var(--space-6) var(--space-6);
    outline-offset: -2px;
  }
</style>
