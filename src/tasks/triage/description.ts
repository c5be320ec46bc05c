import { classCard } from '../classify/card.ts';
import { givingClasses } from '../classify/description.ts';
import type { ClassTypes } from '../classify/types.ts';
import type { Description } from '../description.ts';
import type { Summary } from '../types.ts';
import { triageOptions, type TriageOptions } from './options.ts';
import { TRIAGE_LIMITS } from './wording.ts';

export const triage: Description<ClassTypes<TriageOptions>> = {
  ...givingClasses,
  options: triageOptions,
  card(summary: Summary<ClassTypes>) {
    const card = classCard(summary);
    return { ...card, limits: `${card.limits}\n${TRIAGE_LIMITS}` };
  },
};
