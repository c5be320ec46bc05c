import { z } from 'zod';
import type { Flags } from '../flags.ts';
import { modelOptions } from '../options.ts';
import type { LexiconFlags } from './match-options.ts';

export const proposeOptions = modelOptions.extend({
  top: z.int().min(1).max(3000).default(100).meta({ description: 'How many phrases to list.' }),
});

export type ProposeFlags = Flags & LexiconFlags & { out?: string };
