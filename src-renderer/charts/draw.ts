import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js';
import { classColour } from '../styles/palette';
import type { Drawing, Theme } from './style';

Chart.register(BarController, BarElement, CategoryScale, Filler, Legend, LinearScale, LineElement);
Chart.register(LogarithmicScale, PointElement, ScatterController, Tooltip);

export function currentTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`);
  return {
    font: token('font'),
    text: token('text'),
    muted: token('text-muted'),
    grid: token('border'),
    surface: token('surface'),
    accent: token('accent'),
    mark: token('mark'),
    colour: (index) => token(`class-${index}`) || classColour(index),
    danger: token('danger'),
  };
}

export function draw(canvas: HTMLCanvasElement, configuration: ReturnType<Drawing>, theme: Theme): Chart {
  Chart.defaults.font.family = theme.font;
  Chart.defaults.font.size = 11;
  return new Chart(canvas, configuration as ChartConfiguration);
}

/** Keeps a chart on the canvas, drawn again for a new theme, for paper and once the font is there. */
export function keepDrawn(
  canvas: HTMLCanvasElement,
  drawing: Drawing,
): Record<'redraw' | 'update' | 'dispose', () => void> {
  let chart: Chart | undefined;
  const configured = (theme: Theme): ReturnType<Drawing> => {
    const configuration = drawing(theme);
    // Twice the pixels at least, so that a printed chart is sharp.
    configuration.options!.devicePixelRatio = Math.max(2, devicePixelRatio);
    return configuration;
  };
  const redraw = (): void => {
    chart?.destroy();
    const theme = currentTheme();
    chart = draw(canvas, configured(theme), theme);
  };
  redraw();
  const sources: [EventTarget, string][] = [
    [matchMedia('(prefers-color-scheme: dark)'), 'change'],
    [matchMedia('print'), 'change'],
    [document.fonts, 'loadingdone'],
  ];
  for (const [source, event] of sources) source.addEventListener(event, redraw);
  return {
    redraw,
    update() {
      const { data, options } = configured(currentTheme());
      Object.assign(chart!, { data, options }).update();
    },
    dispose() {
      for (const [source, event] of sources) source.removeEventListener(event, redraw);
      chart?.destroy();
    },
  };
}
