import { DEFAULT_EXPORT } from '$shared/export';

/** They outlive the tab. */
export const options = $state({ ...DEFAULT_EXPORT });
