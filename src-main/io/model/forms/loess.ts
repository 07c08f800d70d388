import { z } from 'zod';
import { MOST_PREDICTORS } from '$shared/learners/loess';
import type { Interpolated, Loess } from '../../../engine/model/loess';
import { fitLength } from '../../../engine/smoother/local-fit';
import { f64, i32, type Form } from './form';

/** Links lead only to later cuts, so they cannot form a circle; and no two lead to one place, so no walk is long. */
function holdsTogether({ cuts, bands, fits }: Interpolated, axes: number, length: number): boolean {
  const count = cuts.length / 3;
  if (!Number.isInteger(count) || bands.length !== 2 * count || fits.length !== (count + 1) * length) return false;
  const links = cuts.filter((_, word) => word % 3 > 0);
  return (
    new Set(links).size === links.length &&
    links.every((link, place) => (link < 0 ? ~link <= count : link > place >> 1 && link < count)) &&
    cuts.every((axis, word) => word % 3 > 0 || (axis >= 0 && axis < axes))
  );
}

export const loess: Form<Loess> = {
  fields: {
    outputs: z.literal(1),
    degree: z.literal([1, 2]),
    axes: z
      .array(z.object({ fill: z.number(), low: z.number(), high: z.number(), unit: z.number().positive() }))
      .max(MOST_PREDICTORS),
    surface: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('direct'), span: z.number().positive(), points: f64, weights: f64 }),
      z.object({ kind: z.literal('interpolated'), cuts: i32, bands: f64, fits: f64 }),
    ]),
  },
  flaw({ axes: { length: axes }, degree, surface }, { columns }) {
    if (axes === 0 || axes !== columns.length) return 'its axes do not fit its columns';
    const direct = surface.kind === 'direct';
    const numbers = direct ? [surface.points, surface.weights] : [surface.bands, surface.fits];
    if (!numbers.every((own) => own.every(Number.isFinite))) return 'its surface has a gap';
    if (!direct)
      return holdsTogether(surface, axes, fitLength({ axes, degree })) ? null : 'its cells do not fit together';
    const { points, weights } = surface;
    const weighed = weights.every((weight) => weight >= 0) && weights.some((weight) => weight > 0);
    return weighed && points.length === (axes + 1) * weights.length
      ? null
      : 'its rows and their weights do not pair up';
  },
};
