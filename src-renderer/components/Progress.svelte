<script lang="ts">
  const { fraction, label }: { fraction: number; label: string } = $props();
</script>

<span class="track" role="progressbar" aria-label={label} aria-valuenow={Math.round(100 * fraction)}>
  <span class="done" style:width="{100 * fraction}%"></span>
</span>

<style>
  span {
    display: block;
    height: 0.25rem;
    border-radius: 0.125rem;
  }

  .track {
    width: 100%;
    background: var(--border-strong);
  }

  /* A transition would have the page painted sixty times a second, on the cores that are training. */
  .done {
    background: var(--accent);
  }
</style>
