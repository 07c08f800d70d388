import { formatNumber } from '$shared/format';
import { classColour } from '../styles/palette';
import { colourOfNumber, type Scene } from './scene';

/** Some words, with the colours that go before them. */
export interface LegendEntry {
  text: string;
  colours: string[];
  role?: 'title' | 'note';
}

const RAMP_STEPS = 12;
const MOST_CLASSES = 30;

export function legendOf(scene: Scene): LegendEntry[] {
  const { study, range, tree } = scene;
  const note = (text: string): LegendEntry => ({ text, colours: [], role: 'note' });
  const present = (tree.nodes[0].mix ?? []).map(([code]) => code);
  const listed = present.slice(0, MOST_CLASSES).sort((a, b) => a - b);
  const ramp = Array.from({ length: RAMP_STEPS }, (_, step) =>
    colourOfNumber(scene, range[0] + ((range[1] - range[0]) * (step + 0.5)) / RAMP_STEPS),
  );
  return [
    { text: study.target, colours: [], role: 'title' },
    ...(present.length > 0
      ? listed.map((code) => ({ text: study.classes[code], colours: [classColour(code)] }))
      : [
          { text: range.map((end) => formatNumber(end)).join(' to '), colours: ramp },
          note(`Bars: ${scene.member?.adds ? 'mean amount' : 'prediction'} ± standard deviation`),
        ]),
    ...(present.length > listed.length ? [note(`and ${present.length - listed.length} rarer`)] : []),
    note('n and branch width: learning rows'),
  ];
}
