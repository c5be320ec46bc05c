import { z } from 'zod';
import type { Architecture } from './description.ts';
import { even } from './settings.ts';
import { ROBERTA } from './roberta.ts';

export const LONGFORMER: Architecture = {
  ...ROBERTA,
  type: 'longformer',
  title: 'Longformer',
  settings(read) {
    const settings = ROBERTA.settings(read);
    const { layers } = settings;
    const spans = read(
      'attention_window',
      z.union([even, z.array(even).length(layers)]).default(512),
    );
    const attention = Array.from({ length: layers }, (_, layer) => ({
      window: (Array.isArray(spans) ? spans[layer] : spans) / 2,
    }));
    return { ...settings, attention };
  },
  prefix: 'longformer.',
  modules: {
    ...ROBERTA.modules,
    globalQkv: [
      'attention.self.query_global',
      'attention.self.key_global',
      'attention.self.value_global',
    ],
  },
};
