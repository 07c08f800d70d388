import { COST_TIE } from '$shared/predicted-class';
import type { LinkFunction } from '../../../engine/model/link';
import type { CommitteeScorer, LinearScorer, Portable, Scorer, TreeScorer } from '../portable/form';
import type { Dialect } from './dialects/dialect';
import type { Expressions } from './expressions';
import { added, applied } from './grouping';
import { treeTotals } from './trees';

/** PostgreSQL fails where a result overflows or underflows. This leaves room to multiply by a cost or a factor. */
const LARGEST_EXPONENT = 650;

/** Writes what a model answers: one number, or a probability for each class. */
export class Answers {
  private readonly dialect: Dialect;
  private readonly totals: Map<TreeScorer, string[]>;

  constructor(
    portable: Portable,
    private readonly expressions: Expressions,
  ) {
    this.dialect = expressions.dialect;
    this.totals = treeTotals(portable, expressions);
  }

  of(scorer: Scorer): string[] {
    switch (scorer.form) {
      case 'trees': {
        const totals = this.totals.get(scorer);
        const scores = scorer.base.map((base, k) =>
          this.weighted(totals?.[k] ? [totals[k]] : [], [scorer.scale], base),
        );
        return this.linked(scorer.link, scores);
      }
      case 'linear':
        return this.linked(scorer.link, this.linearScores(scorer));
      case 'committee':
        return this.combined(scorer);
      case 'exponential': {
        const { inner, low, high, factor, shift } = scorer;
        return [this.weighted([`exp(${this.within(this.of(inner)[0], low, high)})`], [factor], -shift)];
      }
    }
  }

  /** The result for the class of least expected cost, or without costs the most probable; the first on a tie. */
  decided(answers: string[], costs: number[][] | undefined, result: (place: number) => string): string {
    const { functions, number } = this.dialect;
    const chances = answers.map((answer) => this.define(answer));
    const costOf = (k: number): string =>
      this.define(
        this.weighted(
          chances,
          costs!.map((row) => row[k]),
        ),
      );
    const merits = costs ? costs.map((_, k) => costOf(k)) : chances;
    const best = this.define(applied(costs ? functions.least : functions.greatest, merits));
    const test = costs ? `<= ${best} * ${number(1 + COST_TIE)}` : `= ${best}`;
    return `CASE ${merits.map((merit, k) => `WHEN ${merit} ${test} THEN ${result(k)}`).join(' ')} END`;
  }

  private define(sql: string): string {
    return this.expressions.stages.define(sql);
  }

  /** The constant comes last, so that equal counts of votes stay equal. */
  private weighted(parts: string[], weights: number[], constant = 0): string {
    const { number } = this.dialect;
    const products = parts.flatMap((part, place) => {
      const weight = weights[place];
      return weight === 0 ? [] : weight === 1 ? part : `${number(weight)} * ${part}`;
    });
    return added(constant !== 0 || products.length === 0 ? [...products, number(constant)] : products);
  }

  private within(sql: string, low: number, high: number): string {
    const { functions, number } = this.dialect;
    return `${functions.least}(${functions.greatest}(${sql}, ${number(low)}), ${number(high)})`;
  }

  private exp(sql: string): string {
    return `exp(${this.within(sql, -LARGEST_EXPONENT, LARGEST_EXPONENT)})`;
  }

  private linearScores({ terms, intercepts, coefficients, bound }: LinearScorer): string[] {
    const written = terms.map((term) => this.expressions.write(term));
    const scores = intercepts.map((intercept, score) => this.weighted(written, coefficients[score], intercept));
    return bound === undefined ? scores : scores.map((score) => this.within(score, -bound, bound));
  }

  private linked(link: LinkFunction, given: string[]): string[] {
    if (link === 'identity') return given;
    const scores = given.map((score) => this.define(score));
    if (link === 'log') return [this.exp(scores[0])];
    if (link === 'logistic') return [scores[0], `-${scores[0]}`].map((score) => `(1 / (1 + ${this.exp(score)}))`);
    const top = this.define(applied(this.dialect.functions.greatest, scores));
    const odds = scores.map((score) => this.define(this.exp(`${score} - ${top}`)));
    const total = this.define(added(odds));
    return odds.map((own) => `(${own} / ${total})`);
  }

  private combined({ rule, members, says, prior }: CommitteeScorer): string[] {
    const { number, median } = this.dialect;
    const total = says.reduce((sum, say) => sum + say, prior ? 1 : 0);
    const answers = members.map((member) => this.of(member));
    if (rule === 'median') {
      const votes = answers.map(([answer], member) => ({ answer, say: number(says[member]) }));
      return [this.define(median(votes, number(total / 2)))];
    }
    const votesOf = (own: string[], member: number): string[] => {
      const chosen = this.define(this.decided(own, members[member].costs, String));
      return own.map((_, k) => `CASE WHEN ${chosen} = ${k} THEN ${number(1)} ELSE ${number(0)} END`);
    };
    const counted = rule === 'vote' ? answers.map(votesOf) : answers;
    return counted[0].map((_, k) => {
      const parts = counted.map((own) => own[k]);
      return `(${this.weighted(parts, says, prior?.[k])} / ${number(total)})`;
    });
  }
}
