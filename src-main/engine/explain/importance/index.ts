import { drawsTask } from './draws';
import { planTask } from './plan';
import { summaryTask } from './summary';

export const IMPORTANCE_TASKS = [planTask, drawsTask, summaryTask];
