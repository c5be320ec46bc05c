import { classify } from './classify/task.ts';
import type { TaskName } from './options.ts';
import type { Task } from './task.ts';
import { triage } from './triage/task.ts';

export const TASKS: Record<TaskName, Task> = { classify, triage };
