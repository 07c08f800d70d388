import { getContext, setContext } from 'svelte';

// On paper a card may land on another page than the heading that says whose it is, so its title says that too.

const KEY = Symbol('owner');

export const ownCards = (name: () => string | undefined): void => void setContext(KEY, name);

export const cardOwner = (): (() => string | undefined) | undefined => getContext(KEY);
