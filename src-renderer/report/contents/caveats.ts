import { allOf, counted } from '$shared/format';
import { rankingMetric, METRICS } from '$shared/metrics';
import { neverPredicted } from '$shared/never-predicted';
import type { ReportData } from '$shared/report';
import type { Study } from '$shared/results';
import { CORRECTED } from '$shared/search';
import { shapeNote } from '$shared/studio';
import { pickedNote } from '$shared/sweep/sweep';
import { gapsToBest, listed, ranked } from '$shared/verdict';

/** What a caveat is about, and the caveat. */
export type Caveat = [subject: string, text: string];

const FEW_TEST_ROWS = 100;

function aboutTestRows({ models, study }: ReportData): string | undefined {
  if (study.testRows === 0)
    return 'None were held back. The best model was picked by the figures that judge it, which flatters it a little.';
  if (study.testRows < FEW_TEST_ROWS)
    return `With only ${counted(study.testRows, 'test row')}, the test figures owe much to luck. Go by their intervals.`;
  const best = ranked(models, study).at(0);
  const metric = rankingMetric(study);
  const [cv, test] = [best?.result.cv, best?.result.test].map((figures) => figures?.metrics[metric]?.interval);
  if (best && cv && test && test[0] > cv[1])
    return `${best.name} has a clearly higher ${METRICS[metric].noun} on them than in cross-validation. They may differ from the learning rows.`;
}

function aboutRanking({ models, study }: ReportData): string | undefined {
  const close = [...gapsToBest(models, study)].filter(([, gap]) => !gap.clear).map(([{ name }]) => name);
  if (close.length > 0) return `The lead over ${allOf(close)} could be luck. With other rows the order might change.`;
}

function aboutNewRows({ scheme }: Study): string {
  const split =
    scheme.kind === 'time'
      ? 'Later rows were predicted from earlier ones, but what changes after the last of them is not known.'
      : scheme.kind === 'groups'
        ? 'Whole groups were held out, which does not test change over time.'
        : 'Validation drew rows at random, which does not test change over time, and flatters if several rows are of one subject.';
  return `The figures hold for rows like these. ${split}`;
}

/** Those that are particular to these results come first. */
export function caveatsOf(data: ReportData): Caveat[] {
  const { models, study, findings } = data;
  const caveats: [string, string | false | undefined][] = [
    ...findings.filter(({ severity }) => severity !== 'note').map(({ title }): Caveat => ['Data', `${title}.`]),
    ['Test rows', aboutTestRows(data)],
    ['Ranking', aboutRanking(data)],
    ...listed(models, study).flatMap(({ name, kind, shape, picked, result }) =>
      [
        ...(shape ? [shapeNote(shape)] : []),
        ...(picked ? [pickedNote(kind, picked)] : []),
        ...neverPredicted(kind, result, study),
        ...(result.details.notices ?? []),
      ].map((text): Caveat => [name, text]),
    ),
    ['Tuning', models.some(({ result }) => result.tuned) && CORRECTED],
    ['Costs', study.costs && 'The costs of mistakes were set by the author. Other costs could favour another model.'],
    ['New rows', aboutNewRows(study)],
    [
      'Cause',
      `The models find what goes with ${study.target}. They do not show that changing a column would change it.`,
    ],
  ];
  return caveats.filter((caveat): caveat is Caveat => Boolean(caveat[1]));
}
