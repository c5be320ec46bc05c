import { brief, readReports, withModel, type Study } from './study.ts';

/** The TNM pack, with no labelled reports. */
export async function staging(study: Study): Promise<void> {
  const test = await readReports(study, 'tcga-staging/test.csv');
  const feature = { t: 'label', n: 'n_stage', m: 'm_stage' };
  const { scores } = await withModel(study, [], { pack: 'tnm' }, (model) => model.score(test), {
    feature,
  });
  study.record(brief(scores));
}
