import type { Encoder } from '../../model/encoder.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import type { Fit, Task } from '../task.ts';
import { extractForm } from './extract/form.ts';
import type { Form, FormFit, RelationPlan } from './form.ts';
import { generateForm } from './generate/form.ts';
import { Nearest } from './nearest.ts';
import type { RelationOptions } from './options.ts';
import { pairsForm } from './pairs/form.ts';
import { planRelations } from './plan.ts';
import { RelationPredictor, type Parts } from './predictor.ts';
import { SCHEMA_FILE, schemaFile } from './schema.ts';
import { relationSeconds } from './timing.ts';
import type { RelationTypes } from './types.ts';

const RARE_PHRASES =
  'The saved dictionary keeps only the marked phrases that 3 patients share, so it finds fewer than a whole one.';

function formOf({ checkpoint }: Encoder): Form {
  return checkpoint.config.architecture.causal ? generateForm : extractForm;
}

/** Finds spans, which may nest and overlap, their values, and the links between them. */
export const relations: Task<RelationTypes, RelationPlan> = {
  plan: planRelations,
  seconds: relationSeconds,

  async begin(plan, options, encoder, job) {
    const { schema } = plan;
    if (schema.kind === 'pairs') {
      return fitOf(await pairsForm.begin(plan, options, encoder, job), { schema }, options);
    }
    const dictionaries = await Nearest.fit(plan.train, schema, job.advance);
    const fit = encoder
      ? await formOf(encoder).begin(plan, options, encoder, job)
      : {
          finish: () => Promise.resolve({ finder: dictionaries.shared, warnings: [RARE_PHRASES] }),
        };
    return fitOf(fit, { schema, ...dictionaries }, options);
  },

  async restore(files, _saved, options, encoder) {
    const schema = schemaFile.safeParse(readJsonFile(files, SCHEMA_FILE)).data;
    if (!schema) throw damagedError(SCHEMA_FILE);
    if (schema.kind === 'pairs') {
      const finder = await pairsForm.restore(files, schema, options, encoder);
      return new RelationPredictor({ schema, finder }, options.threshold);
    }
    const shared = Nearest.restore(files);
    const finder = encoder
      ? await formOf(encoder).restore(files, schema, options, encoder)
      : shared;
    return new RelationPredictor({ schema, finder, shared }, options.threshold);
  },
};

function fitOf(
  fit: FormFit,
  parts: Omit<Parts, 'finder'>,
  { threshold }: RelationOptions,
): Fit<RelationTypes> {
  return {
    headSize: 0,
    ...fit,
    async finish() {
      const { finder, warnings } = await fit.finish();
      const predictor = new RelationPredictor({ ...parts, finder }, threshold);
      return { predictor, findings: {}, warnings };
    },
  };
}
