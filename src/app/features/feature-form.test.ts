import { expect, test } from 'vitest';
import { readLabel } from '../../tasks/features/labels.ts';
import { USUAL_THRESHOLDS } from '../../tasks/features/options.ts';
import { openPack } from '../../tasks/features/packs.ts';
import { taggersOf } from '../../tasks/features/text/pieces.ts';
import { formOf, packWith, type Form } from './feature-form.ts';
import { cellOf } from './service/cells.ts';

const pack = await openPack('breast');
const [er] = pack.features;

function edited(change: (classes: Form['classes']) => void) {
  const form = formOf(er);
  change(form.classes);
  return taggersOf(packWith(pack, form, er))[0];
}

test('a renamed class keeps its numbers, terms, opposite, old name and corrections', () => {
  const tagger = edited((classes) => {
    classes[0].name = 'Poor';
    classes[2].name = 'Rich';
  });
  const read = ['90%', 'triple positive', 'positive', '0%'].map((own) => readLabel(tagger, own));
  expect(read).toEqual(['Rich', 'Rich', 'Rich', 'Poor']);
  expect(tagger.feature.classes[2].denied).toBe('Poor');
  expect(cellOf(tagger.feature, [], USUAL_THRESHOLDS, { value: 'Positive' })).toMatchObject({
    value: 'Rich',
    isChecked: true,
  });
});

test('classes that change places keep their own hidden fields', () => {
  const { feature } = edited((classes) => {
    const [first, , last] = structuredClone(classes);
    classes[0] = { ...last, was: first.was };
    classes[2] = { ...first, was: last.was };
  });
  expect(feature.classes).toEqual([...er.classes].reverse());
});

test('an old name that is given to another class means that one', () => {
  const tagger = edited((classes) => {
    classes[1].name = 'Unsure';
    classes[0].phrases += ', indeterminate';
  });
  expect(readLabel(tagger, 'Indeterminate')).toBe('Negative');
});
