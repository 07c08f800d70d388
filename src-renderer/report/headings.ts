import type { SectionId } from '$shared/report-sections';

/** Each section's title, and the line that says what it holds. */
export const HEADINGS: Record<SectionId, { title: string; lead: string }> = {
  summary: { title: 'Summary', lead: '' },
  comparison: { title: 'Comparison', lead: 'How well each model predicts, best first.' },
  curves: { title: 'Curves', lead: 'The models side by side, on rows that they were not fitted on.' },
  importance: { title: 'Importance', lead: 'The columns that each model leans on. This shows use, not cause.' },
  trees: {
    title: 'Tree and rules',
    lead: 'Follow the answers down from the top to a leaf. Each rule is one such path.',
  },
  models: { title: 'Each model', lead: 'How it was fitted, and where it goes wrong.' },
  complexity: {
    title: 'Complexity',
    lead: 'How training and validation error change with a setting, and with the number of rows.',
  },
  views: { title: 'Explanations', lead: 'These show what goes with a prediction, not what causes an outcome.' },
  data: { title: 'Data', lead: 'The file, its columns, and what was done to them.' },
  health: { title: 'Health of the data', lead: 'What in the data could mislead a model, or its figures.' },
  method: {
    title: 'Split, settings and seed',
    lead: 'All models saw the same rows and folds. The same file, settings and seed give the same figures.',
  },
  caveats: { title: 'Caveats', lead: 'What to bear in mind before acting on these results.' },
  terms: { title: 'Terms', lead: '' },
};
