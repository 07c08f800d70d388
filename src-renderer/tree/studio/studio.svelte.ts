import type { ModelEntry } from '$shared/protocol';
import { isEdited, type Change, type NodeAddress, type Shape } from '$shared/studio';
import { nodeAt, pathOf, type TreeView } from '$shared/tree-view';
import { app, attempt, main } from '../../store.svelte';
import { Answer } from './answer.svelte';
import { parsed, related, sizeAt, turnsTo, withLeaves } from './shapes';

/** A node of one result of one model. */
export interface Subject {
  id: string;
  edition: string;
  node: NodeAddress;
}

/** The tree of one result as the user has shaped it. Main keeps the draft; this shows it and asks for changes. */
export class Studio {
  /** The size under the pointer, until main has it in the draft. */
  dragged = $state<number | null>(null);
  /** An edit is being made. */
  busy = $state(false);
  /** The selection outlives a pruning that hides it. */
  #path = $state('');
  #picked = $state.raw<{ path: string; column: number } | null>(null);

  readonly model = $derived.by(() => this.getModel());
  /** Models arrive anew with every step of progress; this changes only when the tree does. */
  readonly edition = $derived.by(() => {
    const { id, result } = this.model ?? {};
    return result && app.study ? `${id} ${result.fitSeconds} ${JSON.stringify(result.cv?.metrics)}` : null;
  });
  readonly #result = $derived(this.model && this.edition ? { id: this.model.id, edition: this.edition } : null);
  /** A tree that is out of date, or whose rows are not at hand, is only shown, as it was fitted. */
  readonly live = $derived(this.model?.stale || app.project?.trouble ? null : this.#result);
  readonly #shape = $derived(this.model?.draft?.shape ?? this.model?.shape ?? null);

  readonly #fitted = new Answer(
    () => this.#result,
    ({ id }) => main.tree(id),
  );
  readonly #grown = new Answer(
    () => this.live,
    async ({ id }) => parsed(await main.grownTree(id)),
  );
  readonly #edited = new Answer(
    () => this.live && (isEdited(this.#shape) ? { ...this.live, shape: this.#shape } : null),
    async ({ id, shape }) => parsed(await main.editedTree(id, shape)),
  );

  readonly sizes = $derived(this.#grown.value?.sizes ?? null);
  readonly edits = $derived(this.live ? (this.#shape?.edits.length ?? 0) : 0);
  readonly failure = $derived(this.#grown.error ?? this.#edited.error);

  readonly #size = $derived.by(() => {
    const [sizes, fitted] = [this.sizes, this.#fitted.value];
    if (!sizes || !fitted) return null;
    if (this.dragged === null && this.#shape) return sizeAt(sizes, this.#shape.cp);
    const wanted = this.dragged ?? (fitted.nodes.length + 1) / 2;
    return sizes.findLast(({ leaves }) => leaves <= wanted)!;
  });

  /** While an edit is on its way, or cannot be made, the tree before it stays. */
  readonly #shown = $derived.by((): { tree: TreeView; shape: Shape } | null => {
    const { last, error } = this.#edited;
    if (this.edits > 0 && !error && last?.question.edition === this.edition) {
      const { shape } = last.question;
      if (related(shape, this.#shape!)) return { tree: last.value, shape };
    }
    const size = this.#size;
    return size && { tree: withLeaves(this.#grown.value!.tree, size.leaves), shape: { cp: size.cp, edits: [] } };
  });

  readonly tree = $derived(this.#shown?.tree ?? this.#fitted.value);
  /** Whether the tree on show is the draft, so that it can be changed or kept. */
  readonly ready = $derived(this.#shown !== null && !this.busy && (this.edits === 0 || this.#edited.value !== null));
  /** Whether the tree on show differs from the model's. */
  readonly changed = $derived.by(() => {
    const [shown, own] = [this.#shown, this.model?.shape];
    if (!shown) return false;
    if (isEdited(shown.shape) || isEdited(own)) return JSON.stringify(shown.shape) !== JSON.stringify(own);
    return shown.tree.nodes.length !== this.#fitted.value?.nodes.length;
  });

  readonly #selected = $derived(this.tree ? nodeAt(this.tree.nodes, this.#path) : 0);
  readonly #selectedPath = $derived(this.tree ? pathOf(this.tree, this.#selected) : '');
  readonly node = $derived(this.tree?.nodes[this.#selected]);
  readonly subject = $derived.by((): Subject | null => {
    if (!this.live || !this.#shown) return null;
    const { shape } = this.#shown;
    return { ...this.live, node: { shape: isEdited(shape) ? shape : null, path: this.#selectedPath } };
  });

  readonly competition = new Answer(
    () => this.subject,
    ({ id, node }) => main.competition(id, node),
  );

  constructor(private readonly getModel: () => ModelEntry | undefined) {}

  get selected(): number {
    return this.#selected;
  }

  set selected(index: number) {
    if (this.tree && index !== this.#selected) this.#path = pathOf(this.tree, index);
  }

  /** The predictor under examination: the user's choice for this node, else the one that splits it or would. */
  get column(): number | null {
    if (this.#picked?.path === this.#selectedPath && this.#picked.column < app.study!.predictors.length)
      return this.#picked.column;
    const { value } = this.competition;
    return this.node?.split?.question.column ?? (value && (value.competitors[0]?.question.column ?? 0));
  }

  set column(column: number) {
    this.#picked = { path: this.#selectedPath, column };
  }

  /** Makes the dragged size the draft. */
  async drop(): Promise<void> {
    const { dragged, model } = this;
    if (dragged === null || !this.#size) return;
    await attempt(main.setDraft(model!.id, this.changed ? { cp: this.#size.cp, edits: [] } : null));
    if (this.dragged === dragged) this.dragged = null;
  }

  /** An edit joins the draft only once it is known to work. */
  async edit(change: Change): Promise<void> {
    if (!this.ready) return;
    const { id } = this.model!;
    const { tree, shape: before } = this.#shown!;
    const shape = { ...before, edits: [...before.edits, { ...change, at: turnsTo(tree, this.#selected) }] };
    this.#path = this.#selectedPath;
    this.busy = true;
    await attempt(async () => {
      await main.editedTree(id, shape);
      await main.setDraft(id, shape);
    });
    this.busy = false;
  }

  readonly undo = (): Promise<void> => this.#move(-1);
  readonly redo = (): Promise<void> => this.#move(1);
  readonly reset = (): Promise<void> => attempt(main.setDraft(this.model!.id, null));
  readonly dropEdits = (): Promise<void> => attempt(main.setDraft(this.model!.id, { cp: this.#shape!.cp, edits: [] }));

  /** The draft has become a model, so the tree that it came from goes back to how it was fitted. */
  readonly keep = (): Promise<void> =>
    attempt(async () => {
      const { id } = this.model!;
      app.modelId = await main.keepTree(id, this.#shown!.shape);
      await main.setDraft(id, null);
    });

  readonly retry = (): void => [this.#grown, this.#edited].forEach((answer) => answer.error && answer.retry());

  async #move(steps: -1 | 1): Promise<void> {
    if (this.live && !this.busy) await attempt(main.moveDraft(this.live.id, steps));
  }
}
