import type { AnyTask } from '../../run';
import { dependenceTask } from './dependence';
import { fittedTask } from './fitted';
import { interactionsTask } from './interactions';
import { effectPaceTask, effectSampleTask } from './sample';

export const EFFECT_TASKS: AnyTask[] = [effectSampleTask, effectPaceTask, dependenceTask, interactionsTask, fittedTask];
