import { directionsOf } from '$shared/by-column';
import { settingsInUse, type LearnerSpec, type SettingValues } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import type { Learner } from './learner';

/** Marks the features that a per-column setting names, so that no learner or task needs the names of the columns. */
export function withDirections(
  learner: Learner<SettingValues>,
  spec: LearnerSpec,
  columns: ColumnInfo[],
): Learner<SettingValues> {
  return {
    ...learner,
    async fit(request, run) {
      const { data, settings } = request;
      const [key, setting] = settingsInUse(spec, settings).find(([, { kind }]) => kind === 'perColumn') ?? [];
      if (!key || !setting || settings[key] === setting.initial) return learner.fit(request, run);
      const directions = directionsOf(setting.label, String(settings[key]), columns, data.classes);
      const features = data.features.map((feature, place) => ({ ...feature, direction: directions[place] }));
      return learner.fit({ ...request, data: { ...data, features } }, run);
    },
  };
}
