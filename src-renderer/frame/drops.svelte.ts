interface Claim {
  title: string;
  take: (files: FileList) => unknown;
}

let claim = $state.raw<Claim | null>(null);

/** What the view on show does with a dropped file, where that is not to open it. */
export const dropClaim = (): Claim | null => claim;

/** It holds until the returned function is called. */
export function claimDrops(own: Claim): () => void {
  claim = own;
  return () => (claim = null);
}
