import * as tf from '@tensorflow/tfjs';
import { describe, expect, test, vi } from 'vitest';
import { joinNotes, splitNotes } from '../../data/history.ts';
import * as encoder from '../../model/encoder.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import type { RunState } from '../run-state.ts';
import { METHODS, useTrainer } from '../testing/engine.ts';
import { mixedNotes, topicNotes, TOPICS } from '../testing/notes.ts';
import { topicHistories } from './testing/histories.ts';

const train = useTrainer(fixture('tiny-bert'), 'triage');
const histories = topicHistories(75);
const unseen = topicHistories(45, 1, 12);
const decoded = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

describe('training', () => {
  test.each(METHODS)('%s learns, and reads histories longer than it saw', async (method) => {
    const options = { method, blend: 'never', sampleTokens: 32, epochs: 1 };
    const { model, findings, summary } = await train(histories, options);
    expect((await model.evaluate(unseen)).accuracy).toBeGreaterThan(0.9);

    const [{ embedding, label }] = await model.predict(unseen.slice(0, 1), {}, { embedding: true });
    const closeness = (other: readonly number[]) =>
      other.reduce((a, b, i) => a + b * embedding![i], 0);
    const [nearest] = findings.cases!.toSorted(
      (a, b) => closeness(b.embedding) - closeness(a.embedding),
    );
    expect(findings.cases).toHaveLength(summary.report.counts.train);
    expect(closeness(embedding!)).toBeCloseTo(1, 3);
    expect(histories[Number(nearest.id)].label).toBe(label);
  });

  test('concatenate misses what lies past its tokens, and vote follows the commonest note', async () => {
    const notes = topicNotes(60);
    const [heart, joints, skin, heartAgain] = topicNotes(4, 1);
    const history = { id: 'x', ...joinNotes([skin, heart, joints, heartAgain]) };
    const answer = async (options: object) => {
      const { model } = await train(notes, { epochs: 1, ...options });
      return (await model.predict([history], {}, { evidence: true }))[0];
    };
    const truncated = await answer({ strategy: 'concatenate', truncate: 14 });
    expect(truncated.label).toBe('skin');
    expect(truncated.evidence!.at(-1)!.end).toBeLessThanOrEqual(skin.text.length);
    const voted = await answer({ strategy: 'vote' });
    expect(voted.label).toBe('heart');
    expect(voted.passages!.find(({ label }) => label === 'joints')!.note).toBe(joints.id);
  });

  test('a history of many micro-batches trains whole, and leaves no tensor behind', async () => {
    const long = [...histories.slice(0, 12), ...topicHistories(3, 2, 150)];
    const options = { sampleTokens: 100_000, epochs: 1, holdout: 0 };
    await train(histories.slice(0, 15), options);
    const before = tf.memory().numTensors;
    vi.spyOn(encoder, 'encode').mockClear();
    const { model } = await train(long, options);
    const tokens = vi
      .mocked(encoder.encode)
      .mock.calls.map(([, windows, noise]) =>
        noise ? windows.reduce((sum, window) => sum + (window as Int32Array).length, 0) : 0,
      );
    expect(Math.max(...tokens)).toBeLessThanOrEqual(1024);
    expect(tokens.reduce((a, b) => a + b)).toBeGreaterThan(2 * 3 * 150 * 14);
    model.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });

  test('a stopped run keeps a model that works, and a resumed one ends as an unbroken one', async () => {
    const options = { sampleTokens: 32, window: 16, holdout: 0 };
    const stop = new AbortController();
    let resume: RunState | undefined;
    const onState = async (state: RunState) => {
      resume = state;
      stop.abort();
    };
    const few = histories.slice(0, 30);
    const stopped = await train(few, options, { signal: stop.signal, onState });
    expect(stopped.summary.report.ending).toBe('stopped');
    expect((await stopped.model.evaluate(unseen.slice(0, 15))).accuracy).toBeGreaterThan(0.8);
    const [resumed, unbroken] = [await train(few, options, { resume }), await train(few, options)];
    expect(resumed.files['head.safetensors']).toEqual(unbroken.files['head.safetensors']);
  });

  test.each([
    [{}, mixedNotes(30), 'Triage chooses one team'],
    [{ truncate: 64 }, histories, 'truncates nothing'],
    [{ mask: ['--'] }, histories, 'no letters or digits'],
    [{}, histories.map((own) => ({ ...own, notes: own.notes.slice(1) })), 'do not cover its text'],
    [{}, topicNotes(303).map((own, i) => ({ ...own, label: `t${i % 101}` })), 'limit of 100'],
  ])('bad input %# is refused in a sentence', async (options, documents, message) => {
    await expect(train(documents, options)).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining(message),
    });
  });
});

describe('predicting', () => {
  const quick = { method: 'head' };

  test('adding a note encodes only that note, and gives the answer of a fresh reading', async () => {
    const { model } = await train(histories, quick);
    const { model: fresh } = await train(histories, quick);
    const added = { id: 'new', text: 'knee fracture after a fall' };
    const longer = { id: 'x', ...joinNotes([added, ...splitNotes(unseen[0])]) };
    const wanted = { evidence: true, embedding: true };
    await model.predict([unseen[0]]);
    vi.spyOn(encoder, 'encode').mockClear();
    const answer = await model.predict([longer], {}, wanted);
    const encoded = vi.mocked(encoder.encode).mock.calls.flatMap(([, windows]) => windows);
    expect(encoded.map((window) => (window as Int32Array).length)).toEqual([5]);
    expect(answer).toEqual(await fresh.predict([longer], {}, wanted));
  });

  test("each team's evidence and the top passage point at the original text", async () => {
    const { model } = await train(histories, { ...quick, blend: 'never' });
    const [heart, , skin] = topicNotes(3, 5);
    const notes = [{ id: 'odd', text: '😀 é\r\n' }, { id: 'empty', text: '' }, heart, skin];
    const history = { id: 'x', ...joinNotes(notes) };
    const [{ evidence, passages, label }] = await model.predict([history], {}, { evidence: true });
    for (const own of [heart, skin]) {
      const team = own.label as keyof typeof TOPICS;
      const [best] = evidence!
        .filter((each) => each.label === team)
        .sort((a, b) => b.weight - a.weight);
      const words = [...history.text].slice(best.start, best.end).join('').split(' ');
      expect(words.some((word) => TOPICS[team].includes(word))).toBe(true);
      expect(own.text.split(' ')).toEqual(expect.arrayContaining(words));
      const { start, end } = history.notes.find(({ id }) => id === own.id)!;
      expect(passages!.find((each) => each.label === team)).toMatchObject({
        note: own.id,
        start,
        end,
      });
    }
    expect(passages![0]).toMatchObject({ label, weight: 1 });
  });

  test('an empty or foreign history is flagged, and still gets a team', async () => {
    const { model } = await train(histories, quick);
    const texts = ['', '...', 'zzz qqq xxx '.repeat(20)];
    const answers = await model.predict(
      texts.map((text) => ({ id: 'x', text })),
      {},
      { evidence: true },
    );
    for (const { review, unfamiliar, scores, plausible, label } of answers) {
      expect([review, unfamiliar, plausible!.labels[0]]).toEqual([true, true, label]);
      expect(Object.values(scores).reduce((a, b) => a + b)).toBeCloseTo(1);
    }
  });

  test('sets cover as stated where labels are noisy, and scores come by length', async () => {
    const noisy = (count: number, seed: number) =>
      topicNotes(count, seed, 6).map((own, i) => (i % 4 ? own : { ...own, label: 'skin' }));
    const { model, files } = await train(noisy(1000, 0), { ...quick, coverage: 0.95 });
    const cases = [...noisy(1000, 1), ...unseen.slice(0, 6)];
    const { sets, byLength, accuracy } = await model.evaluate(cases);
    expect(accuracy).toBeLessThan(0.88);
    expect(Math.abs(sets!.covered - 0.95)).toBeLessThan(0.03);
    expect(sets!.meanSize).toBeLessThan(2);
    expect(byLength!.map(({ from, model }) => [from, model.n])).toEqual([
      [0, 1000],
      [128, 6],
    ]);
    expect(decoded(files['README.md'])).toMatch(/Under 128[^]*The 95% sets[^]*urgency or risk/);
  });
});

describe('shortcuts', () => {
  const CLINIC = 'Quillmoor Clinic';
  /** Two in three of one team's cases name the clinic. Dr Ashby sees everyone. */
  const planted = topicNotes(120, 0, 6).map((note, i) => {
    const place = note.label === 'skin' && i % 9 !== 2 ? CLINIC : 'the Town Hospital';
    return { ...note, text: `Seen by Dr Ashby.\n${note.text} at ${place}.` };
  });

  test('a phrase that the model leans on comes before a surer one that it ignores', async () => {
    // The baseline counts no names.
    const [name, stock] = ['Mr Quillmoor', 'copied onto our blue form'];
    const notes = topicNotes(120, 0, 6).map((note, i) => {
      const added = { skin: name, heart: i % 15 ? stock : '' }[note.label] ?? '';
      return { ...note, text: `${added}\n${note.text}` };
    });
    const { findings } = await train(notes, { method: 'baseline' });
    expect(findings.shortcuts!.slice(0, 2)).toMatchObject([
      { phrase: stock },
      { phrase: name, reliance: 0 },
    ]);
  });

  test('a planted clinic tops the report, and masking it leaves no trace in the model', async () => {
    const { findings, files } = await train(planted, { epochs: 4 });
    expect(findings.shortcuts![0]).toMatchObject({ phrase: CLINIC, kind: 'place', label: 'skin' });
    expect(findings.shortcuts!.map(({ phrase }) => phrase)).not.toContain('Dr Ashby');

    const again = await train(planted, { mask: ['quillmoor  CLINIC', 'Nowhere Ward'] });
    expect(again.findings.shortcuts!.map(({ phrase }) => phrase)).not.toContain(CLINIC);
    expect(again.summary.report.warnings).toContain(
      'Training masked 2 phrases, of which 1 matched nothing.',
    );
    const asWritten = await again.model.predict(
      planted.filter(({ text }) => text.includes(CLINIC)),
    );
    expect(asWritten.filter(({ unfamiliar }) => unfamiliar).length).toBeLessThan(
      asWritten.length / 4,
    );
    for (const bytes of [...Object.values(files), ...Object.values(again.files)]) {
      expect(decoded(bytes)).not.toMatch(/quil|nowhere/i);
    }
  });
});
