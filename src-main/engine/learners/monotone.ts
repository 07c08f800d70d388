import { directionsOf } from '$shared/by-column';
import { boosting } from '$shared/learners/boosting';
import type { SettingValues } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import type { Learner } from './learner';

const { label, initial } = boosting.settings.monotone;

/** Marks the features that a `monotone` setting names, so that no learner or task needs the names of the columns. */
export function withDirections(learner: Learner<SettingValues>, columns: ColumnInfo[]): Learner<SettingValues> {
  return {
    ...learner,
    async fit(request, run) {
      const { data, settings } = request;
      if ((settings.monotone ?? initial) === initial) return learner.fit(request, run);
      const directions = directionsOf(label, String(settings.monotone), columns, data.classes);
      const features = data.features.map((feature, place) => ({ ...feature, direction: directions[place] }));
      return learner.fit({ ...request, data: { ...data, features } }, run);
    },
  };
}
