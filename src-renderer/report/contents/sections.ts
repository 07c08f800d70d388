import type { ReportedView } from '$shared/added-views';
import { describeDecision } from '$shared/decisions';
import type { Finding } from '$shared/health';
import { LEARNERS } from '$shared/learners';
import { metricsOf, METRICS } from '$shared/metrics';
import type { ReportData } from '$shared/report';
import type { SectionId } from '$shared/report-sections';
import type { FitDetails, ModelResult, Study } from '$shared/results';
import { explainSearch } from '$shared/search';
import type { NamedSweep } from '$shared/sweep/sweep';
import type { Notice } from '$shared/table';
import type { TreeView } from '$shared/tree-view';
import { listed, type Contender } from '$shared/verdict';
import { measuresOf } from '../../charts/importance-measures';
import { ROW_SETS, rowSetsOf } from '../../charts/row-sets';
import { costFacts } from '../../decisions/cost-facts';
import { decidedTree } from '../../tree/decided';
import { caveatsOf, type Caveat } from './caveats';
import {
  columnLines,
  fileFacts,
  settingFacts,
  shapeFacts,
  splitFacts,
  stepFacts,
  type ColumnLine,
  type Fact,
} from './describe';
import { comparedPart, fitPart, importancePart, markedPart, treePart } from './parts';
import { summaryOf, type Summary } from './summary';

type Named = Pick<Contender, 'name' | 'kind'>;

/** Each section has its own copy of what it shows, so that leaving it out leaves that out too. */
export interface SectionContents {
  summary: Summary;
  comparison: { models: Contender[]; search: string[] };
  curves: { models: Named[]; curves: ReportData['curves'] };
  importance: { name: string; details: FitDetails }[];
  trees: { name: string; tree: TreeView; note: string }[];
  models: Contender[];
  complexity: { models: Named[]; sweeps: NamedSweep[] };
  views: ReportedView[];
  data: { file: Fact[]; steps: Fact[]; notices: Notice[]; columns: ColumnLine[] };
  health: Finding[];
  method: { title: string; facts: Fact[] }[];
  caveats: Caveat[];
  terms: [term: string, meaning: string][];
}

/** A section is absent where the results have nothing for it. */
export type Sections = Partial<SectionContents>;

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

const termsOf = (study: Study): SectionContents['terms'] => [
  ...rowSetsOf(study).map((set): [string, string] => [ROW_SETS[set].label, ROW_SETS[set].help]),
  [LEARNERS.baseline.label, LEARNERS.baseline.summary],
  ...metricsOf(study).map((metric): [string, string] => {
    const { label, help, better } = METRICS[metric];
    return [label, `${help} The ${better} the better.`];
  }),
  ['Importance', 'A predictor’s share of what the model gained in fitting. It shows use, not cause.'],
  ['90% interval', 'Made so that, in nine samples of rows out of ten, it holds the figure for all such rows.'],
  [
    'Clearly ahead',
    'Ahead by more than the splits’ disagreement explains: a paired t-test at 5%, corrected for their overlap and for the number of models.',
  ],
];

/** Under costs or a threshold, a leaf may name a class that most of its rows are not of. */
function leavesNote({ decision = {} }: ModelResult, study: Study): string {
  if (!decision.costs && decision.asked === undefined) return '';
  const rule =
    decision.threshold === undefined
      ? 'The model predicts the class of least expected cost.'
      : describeDecision(decision, study);
  return `${rule} Leaves and rules name that class, which need not be their commonest.`;
}

export function sectionsOf(data: ReportData, leftOut: SectionId[]): Sections {
  const { study, table, curves, sweeps = [], views = [], search } = data;
  const bestFirst = listed(data.models, study);
  const learners = bestFirst.filter(({ kind }) => kind !== 'baseline');
  const named = data.models.map(({ name, kind }) => ({ name, kind }));
  return {
    summary: summaryOf(data, !leftOut.includes('importance')),
    comparison: {
      models: bestFirst.map(({ name, kind, shape, result }) => ({
        name,
        kind,
        shape: shape && markedPart(shape),
        result: comparedPart(result),
      })),
      search: search
        ? [...explainSearch(search, bestFirst, study), ...(search.doing ? ['It was stopped early.'] : [])]
        : [],
    },
    curves: unlessEmpty(curves) && { models: named, curves },
    importance: unlessEmpty(
      learners
        .map(({ name, result }) => ({ name, details: importancePart(result.details) }))
        .filter(({ details }) => measuresOf(details, study).length > 0),
    ),
    trees: unlessEmpty(
      learners.flatMap(({ name, tree, result }) =>
        tree
          ? { name, tree: treePart(decidedTree(tree, study, result.decision)), note: leavesNote(result, study) }
          : [],
      ),
    ),
    models: unlessEmpty(
      learners.map(({ name, kind, shape, result }) => ({
        name,
        kind,
        shape: shape && markedPart(shape),
        result: fitPart(result),
      })),
    ),
    complexity: unlessEmpty(sweeps) && { models: named, sweeps },
    views: unlessEmpty(views),
    data: {
      file: fileFacts(data),
      steps: stepFacts(data),
      notices: [...study.notices, ...table.notices],
      columns: columnLines(data),
    },
    health: data.findings.map((finding) => ({ ...finding, columns: [], evidence: {}, remedy: undefined })),
    method: [
      { title: 'Split', facts: splitFacts(data) },
      { title: 'Costs of mistakes', facts: study.costs ? costFacts(study) : [] },
      ...learners.flatMap((model) => [
        { title: `${model.name}: settings`, facts: settingFacts(model, study) },
        { title: `${model.name}: made in the studio`, facts: model.shape ? shapeFacts(model.shape) : [] },
      ]),
    ].filter(({ facts }) => facts.length > 0),
    caveats: caveatsOf(data),
    terms: termsOf(study),
  };
}

export interface SectionProps<Id extends SectionId> {
  content: SectionContents[Id];
  study: Study;
  preview: boolean;
}
