/** What a template's options come to, with their defaults. Safe to import without TensorFlow.js. */
import { UserError } from '../../../errors.ts';
import type { ClassifyOptions } from '../options.ts';
import {
  DEFAULT_MANUAL_TEMPLATE,
  DEFAULT_TEMPLATE,
  hasSoftTokens,
  parseTemplate,
  type Part,
} from './syntax.ts';

export interface TemplateSettings {
  readonly parts: readonly Part[];
  readonly verbalizer: 'soft' | 'manual';
}

export function templateSettings(options: ClassifyOptions): TemplateSettings {
  const zeroShot = options.shots === 0;
  const {
    template = zeroShot ? DEFAULT_MANUAL_TEMPLATE : DEFAULT_TEMPLATE,
    verbalizer = zeroShot ? 'manual' : 'soft',
  } = options;
  const parts = parseTemplate(template);
  if (zeroShot && (verbalizer === 'soft' || hasSoftTokens(parts))) {
    throw new UserError(
      'Soft tokens and a soft verbalizer learn from labelled notes; with 0 shots, use only words and the manual verbalizer.',
    );
  }
  return { parts, verbalizer };
}
