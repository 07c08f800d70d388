import { untrack } from 'svelte';
import { toFailure } from '$shared/errors';
import { main } from '../store.svelte';

/** Work that starts again whenever its `key` changes, and stops with the component that makes it. Null is no work. */
export class Errand {
  /** Why it ended early. */
  halt = $state.raw<{ tone: 'info' | 'danger'; message: string }>();
  private attempts = $state(0);

  constructor(key: () => string | null, work: (wanted: () => boolean) => Promise<void>) {
    const present = $derived(key() === null ? null : `${key()} ${this.attempts}`);
    $effect(() => {
      this.halt = undefined;
      if (present === null) return;
      let wanted = true;
      untrack(() => work(() => wanted)).catch((error: unknown) => {
        const { kind, message } = toFailure(error);
        if (wanted)
          this.halt = kind === 'cancelled' ? { tone: 'info', message: 'Stopped.' } : { tone: 'danger', message };
      });
      return () => {
        wanted = false;
        // If main is gone, so is the work.
        main.stopLab().catch(() => {});
      };
    });
  }

  readonly resume = (): void => void this.attempts++;
}
