import { counted } from '$shared/format';
import { DIRECT_ROWS, type loess as spec } from '$shared/learners/loess';
import type { FitDetails } from '$shared/results';
import type { SettingsOf } from '$shared/settings';
import type { Loess } from '../../model/loess';
import { partOf } from '../../run';
import { fitLength, termCount } from '../../smoother/local-fit';
import { neighbourCount } from '../../smoother/smoother';
import type { Dataset } from '../../table/dataset';
import { columnsOf, type Learner } from '../learner';
import { cellCount, cellFitsTask, cellsTask } from './cells';
import { pictureTask } from './picture';
import { cloudTask } from './points';
import { reweighTask, smooth, takesWork, type Method } from './smooth';
import { chooseSpan, SPAN_TASKS, spansFor } from './span';

type Settings = SettingsOf<typeof spec>;

/** With too few rows to try any span, the fit is all but one regression. */
const SPAN_OF_FEW_ROWS = 2;
const SECONDS_PER_VISIT = 1e-8;

const methodOf = ({ rows }: Dataset, { degree, robustness, surface }: Settings): Method => ({
  degree: degree === 1 ? 1 : 2,
  robustness,
  direct: surface === 'auto' ? rows.length <= DIRECT_ROWS : surface === 'direct',
});

function describe({ axes, degree, surface }: Loess, span: number, rows: number): FitDetails {
  const polynomial = { axes: axes.length, degree };
  const [neighbours, terms] = [neighbourCount(span, rows), termCount(polynomial)];
  const facts = [
    { label: 'Span', value: span },
    { label: 'Rows in a local fit', value: neighbours },
  ];
  if (surface.kind === 'interpolated')
    facts.push({ label: 'Local fits blended', value: surface.fits.length / fitLength(polynomial) });
  const notice = `A local fit has ${counted(neighbours, 'row')} for its ${terms} terms, so it only joins the dots. A larger span or more rows would smooth them.`;
  return { facts, ...(neighbours <= terms + 1 && { notices: [notice] }) };
}

/** Local regression (Cleveland and Devlin, 1988). */
export const loess: Learner<Settings> = {
  tasks: [cloudTask, cellsTask, cellFitsTask, reweighTask, pictureTask, ...SPAN_TASKS],
  cost(data, settings) {
    const method = methodOf(data, settings);
    const { length } = data.rows;
    const spans = settings.span === 'auto' ? spansFor(data, method) : [settings.span];
    const fits = spans.reduce((sum, span) => sum + (method.direct ? length : cellCount(data.features.length, span)), 0);
    return SECONDS_PER_VISIT * length * fits * (method.robustness + 1);
  },
  need:
    ({ features }) =>
    (rows, threads) =>
      rows * (1 + threads) * (32 * features.length + 64),
  keeps: ({ features }) => 8 * features.length + 24,
  async fit(request, run) {
    const { data, settings, seed, purpose } = request;
    const method = methodOf(data, settings);
    const spans = settings.span === 'auto' ? spansFor(data, method) : [];
    const own = !takesWork(method) ? 0 : spans.length > 0 ? 0.2 : 1;
    const tuning = spans.length > 0 ? await chooseSpan(data, spans, method, seed, partOf(run, 1 - own)) : undefined;
    const span = settings.span === 'auto' ? (tuning?.chosen.at ?? SPAN_OF_FEW_ROWS) : settings.span;
    const cloud = await run.spawn(cloudTask, data, 'normal', tuning ? 0 : 1 - own);
    const predictor = await smooth(data, cloud, span, method, partOf(run, own));
    if (purpose === 'fold') return { predictor, details: { facts: [] } };
    const dates = columnsOf(request).map(({ type }) => type === 'date');
    const picture = await run.spawn(pictureTask, {
      loess: predictor,
      data,
      dates,
      logged: settings.logTarget === 'true',
    });
    return {
      predictor,
      details: { ...describe(predictor, span, data.rows.length), ...(tuning && { tuning }), loess: picture },
    };
  },
};
