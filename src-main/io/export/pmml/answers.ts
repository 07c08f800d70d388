import { COST_TIE } from '$shared/predicted-class';
import type { LinkFunction } from '../../../engine/model/link';
import type { Names } from '../names';
import { treesOfScore } from '../one-score';
import type { CommitteeScorer, LinearScorer, Scorer, TreeScorer } from '../portable/form';
import type { Element } from './elements';
import { Derived, type Expressions } from './expressions';
import { apply, constant, definition, OWN, reference, sum, type Argument } from './functions';
import { linearModel, sumOfTrees } from './models';

const within = (number: Element, low: number, high: number): Element => apply('min', apply('max', number, low), high);

const weighted = (parts: Element[], weights: number[]): Element[] =>
  parts.map((part, place) => (weights[place] === 1 ? part : apply('*', weights[place], part)));

/** A chain of models gives the scores, and fields of its last model make the answer of them. */
export class Answers {
  readonly models: Element[] = [];
  /** The names of their outputs. */
  readonly scores: string[] = [];
  readonly derived: Derived;

  constructor(
    private readonly expressions: Expressions,
    private readonly names: Names,
  ) {
    this.derived = new Derived(names);
  }

  /** One number, or a probability for each class. */
  of(scorer: Scorer): Element[] {
    return this.unnamed(scorer).map((answer) => this.derived.define('answer', answer));
  }

  /** The place of the class of least expected cost, or without costs of the most probable; the first on a tie. */
  decided(probabilities: Element[], costs?: number[][]): Element {
    const { derived } = this;
    const costOf = (k: number): Element =>
      sum(
        weighted(
          probabilities,
          costs!.map((row) => row[k]),
        ),
      );
    const merits = costs ? costs.map((_, k) => derived.define('cost', costOf(k))) : probabilities;
    const best = derived.define(
      'best',
      costs ? apply('*', apply('min', ...merits), 1 + COST_TIE) : apply('max', ...merits),
    );
    const test = costs ? 'lessOrEqual' : 'greaterOrEqual';
    return apply('min', ...merits.map((merit, k) => apply('if', apply(test, merit, best), k, merits.length)));
  }

  private unnamed(scorer: Scorer): Element[] {
    switch (scorer.form) {
      case 'trees':
        return this.linked(scorer.link, this.treeScores(scorer));
      case 'linear':
        return this.linked(scorer.link, this.linearScores(scorer));
      case 'committee':
        return this.combined(scorer);
      case 'exponential': {
        const { inner, low, high, factor, shift } = scorer;
        return [apply('-', apply('*', factor, apply('exp', within(this.of(inner)[0], low, high))), shift)];
      }
    }
  }

  private chained(model: (output: string) => Element): Element {
    const output = this.names.claim('score');
    this.scores.push(output);
    this.models.push(model(output));
    return reference(output);
  }

  private treeScores(scorer: TreeScorer): Element[] {
    return scorer.base.map((base, score) => {
      const { forks, constant: fixed } = treesOfScore(scorer, score);
      const varying =
        forks.length > 0 ? this.chained((output) => sumOfTrees(output, forks, this.expressions.values)) : 0;
      return apply('+', base, apply('*', scorer.scale, apply('+', varying, fixed)));
    });
  }

  private linearScores({ terms, intercepts, coefficients, bound }: LinearScorer): Element[] {
    const { expressions } = this;
    const fields = terms.map((term) => expressions.derived.name('term', expressions.write(term)));
    return intercepts.map((intercept, k) => {
      const own = fields.map((field, term): [string, number] => [field, coefficients[k][term]]);
      const score =
        own.length > 0 ? this.chained((output) => linearModel(output, intercept, own)) : constant(intercept);
      return bound === undefined ? score : within(score, -bound, bound);
    });
  }

  private linked(link: LinkFunction, given: Element[]): Element[] {
    const { derived } = this;
    if (link === 'identity') return given;
    if (link === 'log') return [apply('exp', given[0])];
    const scores = (link === 'logistic' ? [constant(0), ...given] : given).map((score) =>
      derived.define('score', score),
    );
    const top = derived.define('top', apply('max', ...scores));
    const odds = scores.map((score) => derived.define('odds', apply('exp', apply('-', score, top))));
    const total = derived.define('total', sum(odds));
    return odds.map((own) => apply('/', own, total));
  }

  private combined({ rule, members, says, prior }: CommitteeScorer): Element[] {
    const total = says.reduce((all, say) => all + say, prior ? 1 : 0);
    const answers = members.map((member) => this.of(member));
    if (rule === 'median') return [this.median(answers.flat(), says, total / 2)];
    const votesOf = (own: Element[], member: number): Element[] => {
      const chosen = this.derived.define('vote', this.decided(own, members[member].costs));
      return own.map((_, k) => apply('if', apply('equal', chosen, k), 1, 0));
    };
    const counted = rule === 'vote' ? answers.map(votesOf) : answers;
    return counted[0].map((_, k) => {
      const parts: Argument[] = weighted(
        counted.map((own) => own[k]),
        says,
      );
      return apply('/', sum(prior ? [prior[k], ...parts] : parts), total);
    });
  }

  /** PMML's own weighted median may fall between two members' answers, and ours never does. */
  private median(answers: Element[], says: number[], half: number): Element {
    const name = this.names.claim(`${OWN}if-past-half`);
    const parameters = ['own', ...answers.map((_, member) => `m${member}`)];
    const [own, ...others] = parameters.map(reference);
    const passed = sum(others.map((other, member) => apply('if', apply('lessOrEqual', other, own), says[member], 0)));
    const body = apply('if', apply('greaterOrEqual', passed, half), own, Number.MAX_VALUE);
    this.expressions.functions.set(
      name,
      definition(
        name,
        parameters.map((parameter) => [parameter, 'double']),
        'double',
        body,
      ),
    );
    return apply('min', ...answers.map((answer) => apply(name, answer, ...answers)));
  }
}
