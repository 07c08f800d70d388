<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { toFailure } from '$shared/errors';
  import { bridge } from './bridge';
  import { COMMANDS } from './commands';
  import Button from './components/Button.svelte';
  import EmptyState from './components/EmptyState.svelte';
  import DropTarget from './frame/DropTarget.svelte';
  import { focusRegion } from './frame/focus';
  import Jobs from './frame/Jobs.svelte';
  import Rail from './frame/Rail.svelte';
  import { SCREEN_NAMES, SCREENS } from './frame/screens';
  import { onShortcut } from './frame/shortcuts';
  import Toasts from './frame/Toasts.svelte';
  import TopBar from './frame/TopBar.svelte';
  import Help from './help/Help.svelte';
  import Banners from './project/Banners.svelte';
  import { projectKeys } from './project/keys';
  import NativeMenu from './project/NativeMenu.svelte';
  import PlaceDialog from './project/PlaceDialog.svelte';
  import { applyTyping } from './project/saving';
  import { windowTitle } from './project/standing';
  import { app, type ScreenName } from './store.svelte';

  const Content = $derived(SCREENS[app.screen].content);

  let work: HTMLElement;

  function run(): void {
    applyTyping();
    void COMMANDS.run();
  }

  function goTo(screen: ScreenName): void {
    focusRegion(work);
    app.screen = screen;
  }

  const shortcuts = [
    onShortcut('O', COMMANDS.open),
    onShortcut('Enter', run),
    onShortcut('E', COMMANDS.saveReport),
    ...SCREEN_NAMES.map((name, place) => onShortcut(String(place + 1), () => goTo(name))),
  ];
</script>

<svelte:window onkeydown={(event) => shortcuts.forEach((listener) => listener(event))} onkeydowncapture={projectKeys} />
<svelte:head><title>{windowTitle(app.project, app.data?.fileName)}</title></svelte:head>

<div class={['window', { bare: !app.data }]}>
  <Rail />
  {#if app.data}<TopBar data={app.data} />{/if}
  <Banners />
  <main bind:this={work}>
    {#key app.screen}
      <svelte:boundary onerror={(error) => console.error(error)}>
        <Content />
        {#snippet failed(error, reset)}
          <EmptyState icon={CircleAlert} title="This screen could not be shown" message={toFailure(error).message}>
            <Button onclick={reset}>Try again</Button>
          </EmptyState>
        {/snippet}
      </svelte:boundary>
    {/key}
    <Toasts />
  </main>
  <Jobs />
</div>
<DropTarget />
<Help />
{#if bridge.download}<PlaceDialog />{:else}<NativeMenu />{/if}

<style>
  .window {
    display: grid;
    grid-template: 'rail top' auto 'rail banners' auto 'rail work' minmax(0, 1fr) 'rail jobs' auto / auto minmax(
        0,
        1fr
      );
    height: 100vh;
    background: var(--frame);
  }

  main {
    position: relative;
    display: flex;
    grid-area: work;
    overflow: clip;
    border: solid var(--border);
    border-width: 1px 0 0 1px;
    border-top-left-radius: var(--radius-lg);
    background: var(--background);
  }

  .bare main {
    border-top: 0;
    border-radius: 0;
  }
</style>
