<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import { COMMANDS } from '../commands';
  import { app } from '../store.svelte';
  import logo from './logo.svg';
  import { SCREEN_NAMES, SCREENS } from './screens';
  import Settings from './Settings.svelte';
  import { shortcutLabel } from './shortcuts';
</script>

<nav aria-label="Screens">
  <img src={logo} alt="" />
  {#each SCREEN_NAMES as name, place (name)}
    {const { label, icon: Icon } = $derived(SCREENS[name])}
    <button
      type="button"
      title="{label} ({shortcutLabel(String(place + 1))})"
      aria-current={app.screen === name ? 'page' : undefined}
      onclick={() => (app.screen = name)}
    >
      <span><Icon aria-hidden="true" /></span>
      {label}
    </button>
  {/each}
  <button type="button" class="last" title="The manual (F1)" onclick={COMMANDS.help}>
    <span><CircleHelp aria-hidden="true" /></span>
    Help
  </button>
  <Settings />
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-area: rail;
    gap: var(--space-1);
    width: 4.25rem;
    padding: 0 var(--space-1);
  }

  img {
    align-self: center;
    width: 1.5rem;
    margin: var(--space-3) 0;
  }

  button {
    display: grid;
    justify-items: center;
    gap: 0.125rem;
    padding: var(--space-1) 0;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
  }

  .last {
    margin-top: auto;
  }

  span {
    display: grid;
    place-items: center;
    width: 2.5rem;
    height: var(--control-height);
    border-radius: var(--radius);
    font-size: var(--text-lg);
  }

  button:hover span {
    background: var(--hover);
  }

  button[aria-current] {
    color: var(--text);
  }

  button[aria-current] span {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--accent);
  }
</style>
