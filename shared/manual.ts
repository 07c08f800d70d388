/** A heading of the manual, and the plain text up to the next one. */
export interface Passage {
  /** `PAGE` for a page's title, and otherwise `PAGE#ANCHOR`. */
  address: string;
  heading: string;
  /** 1 for the title. */
  depth: number;
  text: string;
}

export interface ManualPage {
  /** Its file's name without the ending. */
  name: string;
  title: string;
  /** Headings carry their address as `data-address`, and links lead to `#/ADDRESS`. */
  html: string;
  passages: Passage[];
}

/** The pages of docs/ as the build hands them to the window. */
export interface Manual {
  version: string;
  parts: { title: string; pages: ManualPage[] }[];
}

export const pageOf = (address: string): string => address.split('#')[0];
