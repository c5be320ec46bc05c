import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { statedValue } from '../decide.ts';
import { openPack, PACK_NAMES, type PackName } from '../packs.ts';
import { cutPassages } from './passages.ts';
import { taggersOf } from './pieces.ts';
import { wordsOf } from './words.ts';

const TAGGERS = Object.fromEntries(
  await Promise.all(
    PACK_NAMES.map(async (name) => [name, taggersOf(await openPack(name))] as const),
  ),
);
const [er] = TAGGERS.breast;

/** As in "er Positive, pr Negative": the known results of each feature that has any. */
function read(pack: PackName, text: string) {
  const found = TAGGERS[pack].flatMap((tagger) => {
    const values = cutPassages(tagger, wordsOf(text)).flatMap(
      ({ known }) => (known && statedValue(tagger.feature, known)) ?? [],
    );
    return values.length > 0 ? `${tagger.feature.name} ${[...new Set(values)].join('+')}` : [];
  });
  return found.join(', ');
}

const CASES: Record<PackName, [string, string][]> = {
  breast: [
    ['ER positive PR negative HER2 2+', 'er Positive, pr Negative, her2 Equivocal'],
    ['Oestrogen receptor (ER): negative\nPgR: positive', 'er Negative, pr Positive'],
    ['Positive for ER and PR, negative for HER-2/neu.', 'er Positive, pr Positive, her2 Negative'],
    ['Positive for ER and PR, HER2 negative.', 'er Positive, pr Positive, her2 Negative'],
    ['ER positive with HER2 pending.', 'er Positive'],
    ['ER and PR are positive and negative respectively.', 'er Positive, pr Negative'],
    ['ER PR HER2 negative positive negative', 'er Negative, pr Positive, her2 Negative'],
    ['IDC (ER+, PR-, HER2-).', 'er Positive, pr Negative, her2 Negative'],
    ['ER(-) PR(+)', 'er Negative, pr Positive'],
    ['ER: 0% positive cells. PR: 5% positive cells.', 'er Negative, pr Positive'],
    ['ER staining is seen in less than 1% of cells.', 'er Negative'],
    ['ER Allred 8/8, PR Allred score 0.', 'er Positive, pr Negative'],
    ['No estrogen receptors were found.', 'er Negative'],
    ['HER2 is not amplified.', 'her2 Negative'],
    ['HER2 - 3+', 'her2 Positive'],
    ['PROGESTERONS. RECEPTOR IS. POSITIVI', 'pr Positive'],
    ['ER (internal control positive): negative.', 'er Negative'],
    ['ER is positive with appropriate controls.', 'er Positive'],
    ['Focus 1: HER2 negative. Focus 2: HER2 3+.', 'her2 Negative+Positive'],
    ['A triple-negative carcinoma.', 'er Negative, pr Negative, her2 Negative'],
    ['ER was requested and is positive.', 'er Positive'],
    ['ER, PR and HER2 have been ordered. Margins are negative.', ''],
    ['ER: pending. Lymph nodes: positive.', ''],
    ['Too few tumour cells for ER. PR is positive.', 'pr Positive'],
    ['ER and PR were done elsewhere. Negative for carcinoma. No tumour seen.', ''],
    ['Tissue sent for ER. No lymph nodes.', ''],
    ['ER positive is defined as staining in 1% of nuclei.', ''],
    ['Staining of 1% or more is considered positive for ER.', ''],
    ['Key: HER2 negative 0-1+, equivocal 2+, positive 3+.', ''],
    ['If HER2 is equivocal, FISH follows.', ''],
    ['Her mother had ER positive cancer.', ''],
    ['Nottingham grade II/III, nuclear grade 3.', 'grade 2'],
    ['Nottingham score 8 of 9 (tubules 3, nuclei 3, mitoses 2).', 'grade 3'],
    ['Grade (1, 2, 3): 1', 'grade 1'],
    ['Invasive carcinoma, grade 1-2. DCIS, grade 3.', 'grade 2'],
    ['Grade of invasive carcinoma: Ill', 'grade 3'],
    ['With DCIS, Nottingham grade 1.', 'grade 1'],
    ['Grade 2 in situ and invasive carcinoma.', 'grade 2'],
    ['High grade ductal carcinoma in situ.', ''],
    ['Carcinoma, G3. Blocks: see G1.', 'grade 3'],
    ['Grade not given; it is 2 cm across.', ''],
    ['A poorly differentiated carcinoma.', 'grade 3'],
    ['ER H-score 280/300. PR H score of 0.', 'er Positive, pr Negative'],
    ['ER Allred 2+0 = 2. PR Quick score: 7.', 'er Negative, pr Positive'],
    ['ER H-score 0-300. PR Allred score 0-8.', ''],
    ['ER/PR: +/-.', 'er Positive, pr Negative'],
    ['ER +, PR -, HER2 ++', 'er Positive, pr Negative, her2 Equivocal'],
    ['ER+/PR+/HER2- carcinoma', 'er Positive, pr Positive, her2 Negative'],
    ['ER- and PR-positive carcinoma', 'er Positive, pr Positive'],
    ['ER: percent positive: 0. PR: positive cells: <1%', 'er Negative, pr Negative'],
    ['ER. Percent of tumor cells staining: 80.', 'er Positive'],
    ['ER <10% (negative). PR <1% positive.', 'er Negative, pr Negative'],
    ['ER (positive >1%): negative', 'er Negative'],
    ['Positive for ER (strong) and PR.', 'er Positive, pr Positive'],
    [
      'ER and PR were done on the biopsy and were positive and negative, respectively.',
      'er Positive, pr Negative',
    ],
    ['Hormone receptors: positive for ER, negative for PR.', 'er Positive, pr Negative'],
    ['Tumor cells stain for ER but not PR.', ''],
    ['ER and PR were stained. The tumor cells are positive for both.', 'er Positive, pr Positive'],
    ['ER was stained. The tumor cells show strong staining in 90%.', 'er Positive'],
    ['ER was done elsewhere. Tumor cells are present in 60% of the core.', ''],
    ['ER was done elsewhere. Tumor cells are positive for mucin.', ''],
    ['ER positive by ASCO criteria.', 'er Positive'],
    ['ER: negative Internal control: positive', 'er Negative'],
    ['Normal ducts are ER positive. The tumor is ER negative.', 'er Negative'],
    [
      'PR expression is not observed. HER2 amplification is not identified.',
      'pr Negative, her2 Negative',
    ],
    ['Nottingham 3+2+1=6.', 'grade 2'],
    ['Bloom-Richardson 7 points.', 'grade 2'],
    ['SBR (Scarff-Bloom-Richardson) score. 9.', 'grade 3'],
    ['Tubules 2, nuclei 2, mitoses 1; total 5/9.', 'grade 1'],
    ['Nodes involved: total 5/9. Total score 8.', ''],
    ['Elston grade (I-III): II', 'grade 2'],
    ['Invasive and in situ carcinoma, grade 3.', 'grade 3'],
    ['Invasive ductal carcinoma grade 2 DCIS grade 3', 'grade 2'],
    ['Carcinoma of low histologic grade. Nuclei grade 3.', 'grade 1'],
  ],
  endometrial: [
    ['Endometrioid carcinoma, FIGO grade 2, FIGO stage IB.', 'figo_stage IB, grade 2'],
    ['FIGO (2009) stage: IIIC1', 'figo_stage IIIC'],
    [
      'Loss of MLH1 and PMS2 with retained MSH2 and MSH6.',
      'mlh1 Lost, msh2 Retained, msh6 Retained, pms2 Lost',
    ],
    [
      'MLH1 and PMS2: intact. MSH6: loss of nuclear expression.',
      'mlh1 Retained, msh6 Lost, pms2 Retained',
    ],
    ['There is no loss of MLH1 expression.', 'mlh1 Retained'],
    ['No MSH2 loss is seen.', 'msh2 Retained'],
    ['MLH1 promoter methylation is present.', ''],
    ['MMR deficient; p53 shows a wild-type pattern.', 'p53 Wild type, mmr Deficient'],
    ['Aberrant p53 staining.', 'p53 Mutant'],
    ['It invades the outer half of the myometrium.', 'myometrial_invasion Half or more'],
    ['Myometrial invasion: <50%', 'myometrial_invasion Less than half'],
    ['Myometrial invasion: present, 12 of 15 mm (80%).', 'myometrial_invasion Half or more'],
    ['No myometrial invasion.', 'myometrial_invasion None'],
    ['LVSI: no definite lymphovascular invasion is seen.', 'lymphovascular_invasion Absent'],
    ['No perineural or lymphovascular invasion.', 'lymphovascular_invasion Absent'],
    ['Substantial lymphovascular space invasion.', 'lymphovascular_invasion Present'],
  ],
  lung: [
    [
      'Positive for CK7, CEA and TTF-1, but negative for S100, chromogranin and synaptophysin.',
      'ttf1 Positive, chromogranin Negative, synaptophysin Negative',
    ],
    ['No ALK rearrangement was detected. EGFR: L858R.', 'alk Negative, egfr Positive'],
    ['EGFR mutation: not detected.', 'egfr Negative'],
    ['EGFR and ALK testing will follow.', ''],
  ],
  tnm: [
    ['pT2N1aMX (AJCC 8th edition)', 't T2, n N1, m MX, edition 8th'],
    ['Stage: Tla NO MO', 't T1, n N0, m M0'],
    ['ypT3(m) pN2b, TNM8', 't T3, n N2, edition 8th'],
    ['pT 1c N 0', 't T1, n N0'],
    ['pT2. No tumour at the margin.', 't T2'],
    ['A T2 weighted scan. N1 lymph nodes are sent at 2 PM. cT3.', ''],
  ],
  haematology: [
    ['Blasts: 23.5%, neutrophils 40%.', 'blasts 23.5'],
    ['Cellularity is 90% with 12% blasts.', 'blasts 12'],
    ['Blasts make up 10-15 percent of cells.', 'blasts 15'],
    ['Blasts are not increased; plasma cells 30%.', ''],
    ['Blasts 4471923%', ''],
  ],
};

describe.each(PACK_NAMES)('the %s pack', (pack) => {
  test.each(CASES[pack])('%s', (text, expected) => {
    expect(read(pack, text)).toBe(expected);
  });
});

test('an unknown wording is passed on to be read, unless a known one answers', () => {
  const cut = (text: string) =>
    cutPassages(er, wordsOf(text)).map(({ parts }) => parts.map((part) => part.text).join(' '));
  expect(cut('Size 2 cm. ER lights up brightly. Skin clear.')).toEqual([
    'estrogen receptor lights up brightly',
  ]);
  expect(cut('ER lights up brightly. ER: positive.')).toEqual(['estrogen receptor : positive']);
});

test('a result points at the original text, whatever is around it', () => {
  const noise = fc.string({
    unit: fc.constantFrom(...'é😀\r\n .(-1', 'e\u0301', 'ﬁ'),
    maxLength: 30,
  });
  const property = fc.property(noise, noise, (before, after) => {
    const text = `${before} end. ER: Négative; ${after}`;
    const [{ parts, known, sentence }] = cutPassages(er, wordsOf(text));
    const quote = ({ start, end }: typeof sentence) => [...text].slice(start, end).join('');
    expect(quote(parts[known!.part])).toBe('Négative');
    expect(quote(sentence)).toContain('ER: Négative');
  });
  fc.assert(property, { seed: 1 });
});

test('any jumble of a pack’s words is cut without fault', () => {
  const words =
    'ER PR HER2 grade no not for of or and a ( ) . , - : < 2 3+ 5% positive negative pending pT2 NO';
  const property = fc.property(
    fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 14 }),
    (some) => {
      for (const tagger of TAGGERS.breast) {
        for (const { parts, known } of cutPassages(tagger, wordsOf(some.join(' ')))) {
          if (known) expect(parts[known.part]).toBeDefined();
        }
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
