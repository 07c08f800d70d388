import { formatNumber } from '$shared/format';
import type { Study } from '$shared/results';
import type { Fact } from '../report/contents/describe';

/** The mistakes that do not cost 1, and then the rest. */
export function costFacts({ classes, costs = [] }: Study): Fact[] {
  const given = costs.flatMap((row, actual) =>
    row.flatMap((cost, predicted): Fact[] =>
      actual === predicted || cost === 1
        ? []
        : [[`“${classes[actual]}” taken for “${classes[predicted]}”`, formatNumber(cost), cost]],
    ),
  );
  return given.length < classes.length * (classes.length - 1) ? [...given, ['Any other mistake', '1', 1]] : given;
}
