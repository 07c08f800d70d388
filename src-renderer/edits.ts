import type { Design } from '$shared/analysis';
import type { SettingValues } from '$shared/settings';
import type { ImportOptions } from '$shared/table';
import { main, showAhead } from './store.svelte';

// Each of these shows at once, since the user's next edit may be made from it before main has answered.

export const editDesign = (change: Partial<Design>): Promise<void> =>
  showAhead(main.setDesign(change), ({ design }) => ({ design: { ...design, ...change } }));

export const editImportOptions = (options: ImportOptions): Promise<void> =>
  showAhead(main.setImportOptions(options), ({ data }) => ({ data: data && { ...data, options } }));

export const editSettings = (id: string, set: SettingValues): Promise<void> =>
  showAhead(main.changeModel(id, { set }), ({ models }) => ({
    models: models.map((model) => (model.id === id ? { ...model, settings: { ...model.settings, ...set } } : model)),
  }));
