import { fileNameOf } from '../charts/image';
import { app, attempt, main, saveFile } from '../store.svelte';

export async function saveReport(): Promise<void> {
  const page = await attempt(() => main.report());
  if (page === undefined) return;
  const table = app.data?.fileName.replace(/(\.[^.]+)?(\.gz)?$/i, '') ?? '';
  await saveFile(fileNameOf(`${table} report`, 'html'), new TextEncoder().encode(page));
}
