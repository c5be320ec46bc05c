/** Long reports, whose T stage hangs on a few words. A report is one note, so a vote is the same as segments. */
import { describe, NO_HOLDOUT, readSet, trained, type Study } from './study.ts';

const TARGET = 0.75;

export async function staging(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'tcga-staging');
  const segments = await (await trained(study, train, NO_HOLDOUT)).evaluate(test);
  study.record({ strategy: 'segment', ...describe(segments), passes: segments.macroF1 >= TARGET });
}

export async function stagingTruncated(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'tcga-staging');
  const model = await trained(study, train, { ...NO_HOLDOUT, strategy: 'concatenate' });
  study.record({ strategy: 'concatenate', ...describe(await model.evaluate(test)) });
}
