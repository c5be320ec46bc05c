import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addContext } from './context.ts';
import { DEFAULT_CUES, parseCues, type Cues } from './cues.ts';
import { describeContext, isAffirmed } from './flags.ts';

const LETTERS = {
  negated: 'n',
  uncertain: 'u',
  historical: 'h',
  otherPerson: 'o',
  allergy: 'a',
} as const;
const MARK = /\{([^}|]*)(?:\|(\w*))?\}/g;

/** Takes the spans of `no {fever|n}`, and writes the note again with the flags that were found. */
function remark(marked: string, cues?: Cues, label?: string): string {
  let removed = 0;
  const spans = Array.from(marked.matchAll(MARK), ({ 0: whole, 1: inner, index }) => {
    const start = [...marked.slice(0, index)].length - removed;
    removed += whole.length - inner.length;
    return { start, end: start + [...inner].length, label };
  });
  const found = addContext(marked.replace(MARK, '$1'), spans, cues).values();
  return marked.replace(MARK, (_, inner) => {
    const span = found.next().value!;
    const flags = Object.entries(LETTERS).map(([key, letter]) => (span[key] ? letter : ''));
    return `{${[inner, flags.join('')].filter(Boolean).join('|')}}`;
  });
}

const CASES = {
  'cues before': [
    'Denies {chest pain|n}.',
    'Patient denies {fever|n}.',
    'She doesn’t have {asthma|n} and is not on {warfarin|n}.',
    'No {fever|n}, {chills|n}, {night sweats|n} or {weight loss|n}. {Cough} for a week.',
    'Denies {dyspnoea|n} on {exertion}, {orthopnoea|n} or {oedema|n}.',
    'He does not appear to be in {distress|n}, and did not develop {fever|n}. {Rash|n} did not develop.',
    'No evidence of {embolism|n} on {CT}.',
    'Abdomen soft, non-{tender|n}, with a non-productive {cough}.',
    '🙂🙂 no {fever|n}. 🙂 {cough}',
    'NO {PNEUMOTHORAX|n} OR {EFFUSION|n}.',
    '(-) {fever|n}, (+) {cough}',
    '☐ {Fever|n} ☒ {Cough}',
  ],
  stops: [
    'No {fever|n} but has a {cough}.',
    'No {fever|n}; {cough} since Monday.',
    'Denies {nausea|n} and reports {headache}.',
    'No {fever|n}, mild {cough}.',
    'No {haemorrhage|n}, small {meningioma}.',
    'No {fever|n}, {cough} present.',
    'No {fever|n}, {cough|n} or {rash|n} present.',
    '{Headache} (no {aura|n}) and {nausea}.',
    'No {fever|n} (it was 36.5) or {rash|n}.',
    'no {fever|n}.{Cough} persists',
    'No {distress|n} Lungs: {wheeze}',
    'No growth of {E. coli|n} or {C. difficile|n}.',
  ],
  durations: [
    'No {fever|n}, {cough} for a week.',
    'HPC: nil {chest pain|n}, dry {cough} x3 days, no {rash|n} for a month',
    'No {fever|n} or {chills|n}, {cough} since Monday.',
    'No {fever|n}, {cough|n} or {rash|n} for a week.',
    'No {fever|n}, {chills|n}, {sweats|n} for a week.',
    'No {fever|n}, {cough|n} for a week, or {rash|n}.',
    'No {fever|n}, no {cough|n} for a week.',
    'Denies {fever|n}, {chills|n} for a week.',
    'She has had no {fever|n}, {chills|n} for a week.',
  ],
  allergies: [
    'Allergic to {penicillin|a} and {codeine|a}, takes {aspirin}.',
    'Allergic to {penicillin|a}, on {aspirin}. Intolerant of {statins|a}; {ezetimibe} begun.',
    'History of {penicillin|a} allergy.',
    '{Penicillin|a} allergy so given {clarithromycin}.',
    'Allergies: {penicillin|a}, tolerates {cefalexin}',
    'She is not allergic to {penicillin|na}.',
    'Allergies: {sulfa|a}, which causes hives; {codeine|a}\n{Aspirin} daily',
    'ALLERGIES:\n1. {Morphine|a}\n2. {Latex|a}\nMEDICATIONS:\n1. {Ramipril}',
    'Allergies: none. {Aspirin} daily.',
    'Allergies: no known drug allergies. {Aspirin} daily.',
    'Allergies: NKDA. {Aspirin} daily.',
    '{Cetirizine} for allergies, and {Benadryl} allergy tablets.',
  ],
  'cues after': [
    '{Pneumonia|n} was ruled out.',
    'She has {diabetes} and {MI|n} was ruled out.',
    '{Fever|n}, {rash|n}, and {arthralgia|n} were not observed.',
    'He was treated for {sepsis}, and the {fever|nh} resolved.',
    'She remains {seizure|n}-free on {valproate}.',
    '{HIV|n} negative, {hepatitis B} positive.',
    'The {rash} has not resolved.',
    '{Aspirin|n} was not given today, and she was not given {heparin|n}.',
    '{Aspirin|n} was not given, {heparin} was.',
    'She was not started on {warfarin|n}. {Aspirin|n} was not started on Monday.',
    'She has not been given {heparin|n}. {Aspirin|n} has not been given.',
  ],
  'cues within a span': [
    '{No chest pain|n} today.',
    'He is {pain free|n}.',
    '{Migraine without aura} and {nausea}.',
    'A non{smoker|n} with {gout}.',
    '{Non-Hodgkin lymphoma} with {fever}.',
  ],
  'false cues': [
    'No change in her {back pain}.',
    'Not only {fever} but also {rash}.',
    'Gram-negative {sepsis}.',
    'CT without contrast shows a {haemorrhage}.',
    'A 3-day history of {fever}.',
    'Her mother reports {fever} and {vomiting}.',
    'Lives with his wife and has {diabetes}.',
  ],
  forms: [
    '{Fever|n}: no\n{Cough}: yes\n{Rash|n} - denies\n{Wheeze|n}\tN',
    '{fever|n}: no, {cough}: yes',
    '{Fever|n}: No {Cough}: Yes',
    '{Chest pain|n}? No. {Palpitations}? Yes.',
    '{Asthma}: no {wheeze|n} today',
    '{Smoker|n}: no\n{chest pain} for three days',
    '{Diabetes|u}: unknown',
    '{Fever|n}:\nNo\n{Cough}:\nYes',
  ],
  lines: [
    'The patient denies any\n{chest pain|n} or\r\n{palpitations|n}.',
    'There is no radiographic evidence of an acute displaced\n{fracture|n}.',
    'No {fever|n}\n{Cough} for a week',
    'no {fever|n}\n{cough}',
    'Denies:\n- {fever|n}\n- {chills|n}\nReports {cough}.',
    'Denies: {fever|n}, {chills|n}. Has {cough}.',
  ],
  doubt: [
    'Possible {pneumonia|u}.',
    'The {pain} is likely {angina|u}. {Reflux|u} is possible.',
    '{Embolism|u} cannot be ruled out.',
    'Admitted to rule out {MI|u}.',
    '{Pain} ?{appendicitis|u}',
    '{Fracture|u}?',
    'She has {asthma} and {pneumonia|u} vs {heart failure|u}.',
    'Return if {fever|u} or {vomiting|u} develops.',
  ],
  'the past and other people': [
    'History of {stroke|h}, now with {headache}.',
    'No history of {diabetes|nh}.',
    '{Appendicectomy|h} in 2004.',
    'Her mother had {breast cancer|o}, and she has {asthma}.',
    'No family history of {glaucoma|no}.',
    '{Colon cancer|o} in his father.',
    'FAMILY HISTORY: {Diabetes|o}. {Stroke|o}.\n\nASSESSMENT: {Angina}.',
    'Family history\n{Diabetes|o}: yes\n{Gout|o}\nPlan\n{Aspirin}',
    'PMH: {asthma|h}. FH: {gout|o}. Presents with {cough}.',
    'FH: nil\n{Chest pain} since Monday',
    'History of present illness: {fever}.',
  ],
};

describe.each(Object.entries(CASES))('%s', (_, notes) => {
  test.each(notes)('%j', (note) => expect(remark(note)).toBe(note));
});

test('a test with a negative result was still done', () => {
  for (const note of ['{Troponin} was negative.', '{Troponin}: negative', 'No {ECG|n} was done.']) {
    expect(remark(note, undefined, 'test')).toBe(note);
  }
});

test('a reaction is no allergen, and is over', () => {
  for (const note of ['Allergies: penicillin ({rash|h})', 'Allergic to cats, {wheeze} today']) {
    expect(remark(note, undefined, 'problem')).toBe(note);
  }
});

test('only what the patient has or had is affirmed', () => {
  expect([{ historical: true }, { negated: true }].map(isAffirmed)).toEqual([true, false]);
  expect(isAffirmed({ allergy: true })).toBe(false);
  expect(describeContext({ negated: true, otherPerson: true })).toEqual([
    'negated',
    'someone else',
  ]);
});

test('edited cues take effect', () => {
  const note = 'Kein {Fieber|n}. Keine {Schmerzen|n}. No {cough|n}.';
  expect(remark(note, parseCues(`${DEFAULT_CUES}\r\n[before: negated]\r\nkein(e|)`, 'x'))).toBe(
    note,
  );
  expect(remark('No {cough}.', parseCues('[before: negated]\nkein', 'x'))).toBe('No {cough}.');
});

test.each([
  ['no', /Line 1 of c.txt is not under a heading/],
  ['[before]\nno', /Line 2 of c.txt .* does not say what it marks/],
  ['[before: sad]\nno', /after the colon put negated/],
  ['[stop]\n\n(but', /Line 3 of c.txt has a bracket with no partner/],
  ['[stop]\n<who>', /uses <who> before it is defined/],
  [`[stop]\n${'(a|b) '.repeat(30)}`, /past 200,000 phrases/],
  ['format 2', /update Bedside/],
  ['# nothing', /no cues in c.txt/],
])('the cues %j are refused', (text, message) => {
  expect(() => parseCues(text, 'c.txt')).toThrow(message);
});

test('any spans in any text keep their order, and an earlier paragraph changes nothing', () => {
  const words = fc.constantFrom(
    ...'no fever , and : ( ) ? \n . 🙂 resolved mother had -'.split(' '),
  );
  const notes = fc.array(words, { minLength: 1, maxLength: 30 }).map((all) => `A ${all.join(' ')}`);
  const check = (text: string, from: number, length: number): void => {
    const start = from % [...text].length;
    const span = { start, end: Math.min([...text].length, start + length) };
    const [alone] = addContext(text, [span]);
    expect(alone).toMatchObject(span);
    const [later] = addContext(`🙂 No.\n\n${text}`, [{ start: span.start + 7, end: span.end + 7 }]);
    expect({ ...later, ...span }).toEqual(alone);
  };
  fc.assert(fc.property(notes, fc.nat(), fc.integer({ min: 1, max: 9 }), check), { seed: 1 });
});
