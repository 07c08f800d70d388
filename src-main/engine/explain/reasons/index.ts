import { backgroundTask, referencesTask } from './background';
import { explainTask } from './explain';
import { pathTask } from './path';

export const REASONS_TASKS = [backgroundTask, referencesTask, explainTask, pathTask];
