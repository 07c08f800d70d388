import type { AddedEntry, AddedView, ReportedView } from '$shared/added-views';
import { InputError } from '$shared/errors';
import type { StampedView } from '../../io/project/work';

interface Kept extends StampedView {
  id: string;
}

let viewsAdded = 0;

/** The views that the user has added to the report. One that is stale is kept, since its results may be revived. */
export class AddedViews {
  private kept: Kept[] = [];

  /** `stampOf` is equal for equal results of a model, and null where it has no current one. */
  constructor(private readonly stampOf: (modelId: string) => string | null) {}

  /** It takes the place of its own double, and of a stale view of the same title. */
  add(added: AddedView): string {
    const stamp = this.stamp(added);
    if (stamp === null) throw new InputError('That view is out of date. Run the models first.');
    const isReplaced = (other: Kept): boolean =>
      other.title === added.title && (other.data === added.data || this.isStale(other));
    const id = `view-${++viewsAdded}`;
    this.kept = [...this.kept.filter((other) => !isReplaced(other)), { ...added, id, stamp }];
    return id;
  }

  remove(id: string): void {
    this.kept = this.kept.filter((view) => view.id !== id);
  }

  /** The same array for as long as nothing is added or removed. */
  get all(): StampedView[] {
    return this.kept;
  }

  restore(views: StampedView[]): void {
    this.kept = views.map((view) => ({ ...view, id: `view-${++viewsAdded}` }));
  }

  takeOver(other: AddedViews): void {
    this.kept = other.kept;
  }

  entries(): AddedEntry[] {
    return this.kept.map((view) => ({
      id: view.id,
      title: view.title,
      holdsRows: view.holdsRows,
      stale: this.isStale(view),
    }));
  }

  forReport(): ReportedView[] {
    return this.kept
      .filter((view) => !this.isStale(view))
      .map(({ view, title, data, holdsRows }) => ({ view, title, data, holdsRows }));
  }

  private stamp({ modelIds }: AddedView): string | null {
    const stamps = modelIds.map(this.stampOf);
    return stamps.includes(null) ? null : stamps.join();
  }

  private isStale(view: Kept): boolean {
    return this.stamp(view) !== view.stamp;
  }
}
