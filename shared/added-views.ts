/** A view as it stood when the user added it to the report. */
export interface AddedView {
  /** Names the component that draws it. */
  view: string;
  title: string;
  /** It is reported for as long as these models' results are those that it was made from. */
  modelIds: string[];
  /** From `packView`. */
  data: string;
  /** Whether it shows values of single rows, as nothing else in a report does. */
  holdsRows: boolean;
}

export interface AddedEntry extends Pick<AddedView, 'title' | 'holdsRows'> {
  id: string;
  stale: boolean;
}

export type ReportedView = Omit<AddedView, 'modelIds'>;

export interface AddedViewRequests {
  /** Returns its id. */
  addView(view: AddedView): string;
  removeView(id: string): void;
}

/** JSON that keeps NaN and the infinities. Typed arrays become plain ones. */
export const packView = (data: unknown): string =>
  JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) return { nonFinite: String(value) };
    return ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value;
  });

export const unpackView = (text: string): unknown =>
  JSON.parse(text, (_key, value: { nonFinite?: string } | null) =>
    value?.nonFinite ? Number(value.nonFinite) : value,
  );
