/** Long reports, whose T stage hangs on a few words. A report is one note, so a vote is the same as segments. */
import { describe, readSet, trained, type Study } from './study.ts';

const TARGET = 0.75;
/** The test file is the held-out set, so the run keeps none of its own. */
const RUN = { holdout: 0 };

export async function staging(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'tcga-staging');
  const segments = await (await trained(study, train, RUN)).evaluate(test);
  study.record({ strategy: 'segment', ...describe(segments), passes: segments.macroF1 >= TARGET });
}

export async function stagingTruncated(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'tcga-staging');
  const model = await trained(study, train, { ...RUN, strategy: 'concatenate' });
  study.record({ strategy: 'concatenate', ...describe(await model.evaluate(test)) });
}
