import { BREAST, brief, readReports, withModel, type Study } from './study.ts';

const SHOTS = [50, 0, 5, 10, 20, 100];

/** As `bedside train features` runs by default, scored on the test file and on the reviewed one. */
export async function curve(study: Study): Promise<void> {
  const [train, test, reviewed] = await Promise.all(
    ['train', 'test', 'reviewed'].map((name) => readReports(study, `tcga-breast/${name}.csv`)),
  );
  for (const shots of SHOTS) {
    await withModel(study, train, { ...BREAST, shots }, async (model) => {
      study.record({ shots, file: 'test', ...brief((await model.score(test)).scores) });
      if (shots !== 0 && shots !== 50) return;
      study.record({ shots, file: 'reviewed', ...brief((await model.score(reviewed)).scores) });
    });
  }
}

/** The TNM pack, with no labelled reports. */
export async function staging(study: Study): Promise<void> {
  const test = await readReports(study, 'tcga-staging/test.csv');
  const feature = { t: 'label', n: 'n_stage', m: 'm_stage' };
  const { scores } = await withModel(study, [], { pack: 'tnm' }, (model) => model.score(test), {
    feature,
  });
  study.record(brief(scores));
}
