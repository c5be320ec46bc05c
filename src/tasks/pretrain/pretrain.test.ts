import { openAsBlob } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { testHost } from '#test-host';
import type { Document } from '../../data/document.ts';
import { fullAdapter, tunedTensors } from '../../model/adapters/full.ts';
import { hasLanguageHead } from '../../model/heads/language.ts';
import { replay } from '../../model/replay.ts';
import { SafetensorsFile } from '../../model/safetensors.ts';
import { WEIGHTS_FILE, type CheckpointSource } from '../../model/source.ts';
import { fixture, fixtureTensors, tinyCheckpoint } from '../../model/testing/fixtures.ts';
import { PASSED, type Use } from '../../model/usual-precision.ts';
import { Random } from '../../random.ts';
import { kernels } from '../../tensor/kernels.ts';
import { differentiate } from '../../tensor/tape.ts';
import { expectClose, read, toTensor } from '../../tensor/testing/compare.ts';
import { Engine } from '../engine.ts';
import { Job } from '../job.ts';
import type { RunState } from '../run-state.ts';
import type { ModelFiles, Monitor, Progress } from '../types.ts';
import { Corpus } from './corpus.ts';
import { cases, weights } from './fixtures/losses.json';
import { openHead } from './head.ts';
import { categoryLoss, objectiveOf, spanContrast } from './losses.ts';
import { parsePretrainOptions, type PretrainOptions } from './options.ts';
import { drawSpans, windowOf } from './passages.ts';
import { pretrain } from './pretrain.ts';
import { inheritedPass } from './rounding.ts';
import { rateAt, replan } from './schedule.ts';
import { surveyNotes } from './survey.ts';
import { topicNotes } from './testing/notes.ts';

const NOTES = topicNotes(40);
const QUICK = { model: fixture('tiny-distilbert'), batchSize: 4, steps: 6, holdout: 0.2 };
const rest = async () => {};

const made = new Map<string, ModelFiles>();
const sourceOf = (name: string, files: ModelFiles): CheckpointSource => ({
  name,
  hash: async () => name,
  open: async (file) => files[file] && new Blob([files[file].slice()]),
});

let engine: Engine;
beforeAll(async () => {
  const checkpoint = async (name: string) =>
    made.has(name) ? sourceOf(name, made.get(name)!) : testHost.checkpoint(name);
  engine = await Engine.open({ ...testHost, checkpoint }, { device: 'cpu', threads: 1 });
  return () => engine.close();
});
afterEach(() => void vi.restoreAllMocks());

const run = (options: PretrainOptions, monitor?: Monitor, notes: Document[] = NOTES) =>
  pretrain(engine, notes, { ...QUICK, ...options }, monitor);
const bytesOf = ({ files }: { files: ModelFiles }) => Buffer.from(files[WEIGHTS_FILE]);

async function hold(files: ModelFiles) {
  const name = `made-${made.size}`;
  made.set(name, files);
  const { checkpoint, release } = await engine.hold(name);
  onTestFinished(release);
  return { name, checkpoint };
}

/** Makes every step take this many seconds, and all else none. */
function clocked(seconds: (step: number) => number): Monitor {
  let [now, step] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const { adamW } = kernels();
  vi.spyOn(kernels(), 'adamW').mockImplementation((...args) => {
    now += 1000 * seconds(++step);
    adamW.apply(kernels(), args);
  });
  return {};
}

describe.each(cases)('with $model', ({ model, passages: listed }) => {
  test.each(Object.entries(weights))(
    "%s gives PyTorch's loss and gradients",
    async (name, weight) => {
      const file = await openAsBlob(new URL('fixtures/losses.safetensors', import.meta.url));
      const expected = await (await SafetensorsFile.open(file, 'losses')).readAll();
      const checkpoint = await tinyCheckpoint(model);
      const head = await openHead(checkpoint);
      const adapter = await fullAdapter(
        tunedTensors(checkpoint.config),
        async (key) => (await checkpoint.originals.read(key)).values,
      );
      const extra = { declutr: spanContrast(weight), category: categoryLoss(weight, 3, 24) }[name];
      if (name === 'category') {
        ['weight', 'bias'].forEach((key, i) =>
          kernels().split(toTensor(expected[`classifier.${key}`]), [extra!.parameters.tensors[i]]),
        );
      }
      const named = Object.entries({
        ...adapter.tensors,
        ...head.tuned.tensors,
        ...Object.fromEntries(
          extra?.parameters.tensors.map((each, i) => [`extra.${i}`, each]) ?? [],
        ),
      });
      const parameters = named.map(([, tensor]) => tensor as tf.Tensor);
      const objective = objectiveOf({ encoder: { checkpoint, adapter }, head, extra });
      const step = listed.map((passage) => ({ ...passage, ids: Int32Array.from(passage.ids) }));
      const expectMatch = async (loss: tf.Tensor, gradients: tf.Tensor[]) => {
        const found = new Map(named.map(([key], i) => [key, gradients[i]])).set('loss', loss);
        const own = Object.keys(expected).filter((key) => key.startsWith(`${model}/${name}/`));
        expect(own.length).toBeGreaterThan(2);
        for (const key of own)
          expectClose(await read(found.get(key.split('/')[2])!), expected[key], key);
      };

      const cut = extra?.compares ? [step] : [step.slice(0, 3), step.slice(3, 4), step.slice(4)];
      const parts = cut.map((passages) => ({ passages, step, parts: cut.length }));
      const whole = differentiate(
        () => tf.mean(objective.losses(parts, new Random(0))),
        parameters,
      );
      await expectMatch(whole.value, whole.gradients);

      if (extra?.compares) {
        const [first, second] = [step.slice(0, 3), step.slice(3)].map(
          (passages) => objective.inPieces!({ passages, step, parts: 1 }, 0).pieces,
        );
        const work = { ...objective.inPieces!(parts[0], 0), pieces: [...first, ...second] };
        let [loss, sums] = [tf.scalar(0), parameters.map((each) => tf.zerosLike(each))];
        await replay(work, parameters, new Random(0), (gradients, value) => {
          sums = sums.map((sum, i) => tf.keep(tf.add(sum, gradients[i])));
          if (value) loss = tf.keep(value.clone());
        });
        await expectMatch(loss, sums);
      }
      head.dispose();
    },
  );
});

describe('a run', () => {
  test.each([
    { objective: 'declutr', model: 'tiny-distilbert' },
    { objective: 'category', model: 'tiny-roberta', method: 'full', learningRate: 3e-3 },
    { objective: 'mlm', model: 'tiny-gpt2' },
    { objective: 'mlm', model: 'tiny-bert', headSteps: 3 },
    { objective: 'mlm', model: 'tiny-mobilebert', headSteps: 1 },
  ] as const)('of $objective on $model saves what it learned', async ({ model, ...options }) => {
    const { files, report } = await run({ ...options, model: fixture(model), steps: 15 });
    const { before, after, interval } = report.heldOut!;
    expect(interval.low).toBeGreaterThan(0);
    expect(before - after).toBeGreaterThan(interval.low);
    expect(report).toMatchObject({
      steps: 15,
      ending: 'finished',
      newHead: 'headSteps' in options,
    });
    expect(new TextDecoder().decode(files['README.md'])).toMatch(/can memorise the notes/);

    const { name, checkpoint } = await hold(files);
    expect(hasLanguageHead(checkpoint)).toBe(true);
    const again = await run({ objective: options.objective, model: name, steps: 1 });
    expect(again.report.heldOut!.before).toBeCloseTo(after, 3);
  });

  test('changes nothing that has a row for each word', async () => {
    const { files } = await run({ method: 'full' });
    const [source, own] = [
      await fixtureTensors(`tiny-distilbert/${WEIGHTS_FILE}`),
      await (await SafetensorsFile.open(new Blob([files[WEIGHTS_FILE].slice()]), '')).readAll(),
    ];
    expect(Object.keys(own).sort()).toEqual(Object.keys(source).sort());
    const same = Object.keys(own).filter((key) => `${own[key].values}` === `${source[key].values}`);
    expect(same.filter((key) => !key.endsWith('k_lin.bias')).sort()).toEqual([
      'distilbert.embeddings.word_embeddings.weight',
      'vocab_projector.bias',
    ]);
  });

  test("resumed from any state, in a head's warm-up or after, ends on the same weights", async () => {
    const options = { model: fixture('tiny-bert'), headSteps: 3, steps: 4 };
    const states: RunState[] = [];
    const onState = async (state: RunState) => void states.push(structuredClone(state));
    const whole = await run(options, { ...clocked(() => 6), onState });
    expect(states.map(({ loop }) => loop.optimiser.steps)).toEqual([1, 2, 3, 1, 2, 3]);
    for (const resume of states) {
      const resumed = await run(options, { resume });
      expect(bytesOf(resumed).equals(bytesOf(whole))).toBe(true);
      expect(resumed.report.heldOut).toEqual(whole.report.heldOut);
    }
    const resume = states[4];
    await expect(run({ ...options, seed: 1 }, { resume })).rejects.toThrow(/other notes, options/);
    await expect(run(options, { resume }, NOTES.slice(1))).rejects.toThrow(/other notes, options/);
  });

  test("counts a head's warm-up apart from its own steps", async () => {
    const seen: Progress[] = [];
    const options = { model: fixture('tiny-bert'), headSteps: 2, steps: 1 };
    await run(options, { onProgress: (progress) => seen.push(progress) });
    expect(seen.flatMap(({ warmUp, loss }) => warmUp ?? loss?.steps ?? [])).toEqual([
      { step: 1, steps: 2 },
      { step: 2, steps: 2 },
      1,
    ]);
  });

  test('keeps to its minutes, resumed or not, and is repeated by its number of steps', async () => {
    const options = { steps: undefined, minutes: 2.01 };
    const states: RunState[] = [];
    const onState = async (state: RunState) => void states.push(structuredClone(state));
    const timed = await run(options, { ...clocked(() => 6), onState });
    expect(timed.report).toMatchObject({ steps: 19, seconds: 114, ending: 'finished' });
    for (const resume of [states[7], states[16]]) {
      const resumed = await run(options, { resume });
      expect(bytesOf(resumed).equals(bytesOf(timed))).toBe(true);
      expect(resumed.report.seconds).toBe(114);
    }
    expect(bytesOf(await run({ steps: 19 })).equals(bytesOf(timed))).toBe(true);

    vi.restoreAllMocks();
    const slowed = await run(
      options,
      clocked((step) => (step > 15 ? 12 : 6)),
    );
    expect(slowed.report).toMatchObject({ steps: 17, seconds: 114, ending: 'out-of-time' });
  });

  test('keeps what it has learned when it is stopped', async () => {
    const stop = new AbortController();
    const onProgress: Monitor['onProgress'] = ({ loss }) => loss && stop.abort();
    const { report } = await run({}, { signal: stop.signal, onProgress });
    expect(report).toMatchObject({ steps: 1, ending: 'stopped' });
  });

  test('passes int8 on only from a source that passed, to weights that round as well', async () => {
    expect((await hold((await run({})).files)).checkpoint.precision).toBe('f32');
    const hash = await (await testHost.checkpoint(QUICK.model)).hash();
    (PASSED as Map<string, Use>).set(hash, 'training');
    onTestFinished(() => void (PASSED as Map<string, Use>).delete(hash));
    await run({ steps: 1 });
    const tensors = tf.memory().numTensors;
    const { files, report } = await run({});
    expect(tf.memory().numTensors).toBe(tensors);
    expect(report.rounding!.own.training).toBeGreaterThan(0);
    expect(report.rounding!.own).not.toEqual(report.rounding!.source);
    expect((await hold(files)).checkpoint.precision).toBe('int8');

    const source = { reading: 0.02, training: 0.04 };
    expect(inheritedPass('reading', source, source)).toBe('reading');
    expect(inheritedPass('training', source, { ...source, training: 0.07 })).toBe('reading');
    expect(inheritedPass('training', source, { ...source, reading: NaN })).toBeUndefined();
  });

  test.each([
    [{ objective: 'mlm', span: 9 }, /mlm objective .* does not use "span"/],
    [{ method: 'full', rank: 2 }, /full method does not use "rank"/],
    [{ epochs: 2 }, /leave one out/],
    [{ objective: 'category', categoryColumn: 'ward' }, /no values in their column "ward"/],
    [{ model: fixture('tiny-llama') }, /without its next-token head/],
    [{ model: fixture('tiny-bert'), minutes: 1e-9 }, /time ran out while a language head/],
  ] as const)('refuses %j', (options, sentence) => expect(run(options)).rejects.toThrow(sentence));
});

describe('the notes', () => {
  const survey = (notes: Document[], options = {}) =>
    surveyNotes(notes, parsePretrainOptions(options), rest);

  test('lose their repeats, and keep each patient on one side', async () => {
    const notes = NOTES.map((note, i) => ({ ...note, patient: `p${i % 13}` }));
    const repeats = notes.map((note) => ({ ...note, text: ` ${note.text.toUpperCase()}\n` }));
    const { train, heldOut, ...counts } = await survey([...notes, ...repeats], { holdout: 0.3 });
    expect([train.length + heldOut.length, counts.repeats]).toEqual([40, 40]);
    const held = new Set(heldOut.map(({ position }) => notes[position].patient));
    expect(held.size).toBeGreaterThan(1);
    expect(train.filter(({ position }) => held.has(notes[position].patient))).toEqual([]);
    await expect(survey([notes[0], repeats[0]])).rejects.toThrow(/fewer than 2 different notes/);
  });

  test('come once a pass, in the same order however few fit in memory', async () => {
    const { train } = await survey(NOTES);
    const stream = vi.fn(() => NOTES);
    const all = await new Corpus(stream, train, 3, rest).visits(0, 100);
    expect(stream).toHaveBeenCalledOnce();
    const pass = (from: number) => all.slice(from, from + 40).map(({ text }) => text);
    expect(pass(0)).not.toEqual(pass(40));
    expect(pass(40).sort()).toEqual(NOTES.map(({ text }) => text).sort());
    const small = new Corpus(stream, train, 3, new Job().advance, 10 * NOTES[0].text.length);
    expect(await small.visits(35, 65)).toEqual(all.slice(35));
    expect(stream.mock.calls.length).toBeGreaterThan(5);
    await expect(new Corpus(NOTES.slice(1), train, 3, rest).visits(0, 1)).rejects.toThrow(
      /changed/,
    );
  });

  test("are masked by BERT's recipe, and read whole over successive passes", async () => {
    const checkpoint = await tinyCheckpoint('tiny-distilbert');
    const text = NOTES.map((note) => note.text).join(' ');
    const { ids } = checkpoint.tokenizer.encode(text);
    const random = new Random(0);
    const visit = { text, position: 0, length: text.length, group: 0, category: -1 };
    const passages = Array.from({ length: Math.ceil(ids.length / 80) }, (_, pass) =>
      windowOf(checkpoint, { ...visit, pass }, 80, random),
    );
    const shown = passages.flatMap((each) => each.rows.map((row) => each.ids[row]));
    expect(shown.length / ids.length).toBeCloseTo(0.15, 1);
    expect(
      shown.filter((id) => id === checkpoint.tokenizer.mask).length / shown.length,
    ).toBeCloseTo(0.8, 1);
    for (const each of passages) each.rows.forEach((row, i) => (each.ids[row] = each.targets[i]));
    expect(passages.flatMap((each) => [...each.ids.slice(1, -1)])).toEqual([...ids]);
  });

  test('give anchors that lie apart, each with a positive that touches it', () => {
    const sizes = [fc.integer({ min: 8, max: 400 }), fc.integer({ min: 4, max: 64 })] as const;
    const property = fc.property(...sizes, fc.nat(), (tokens, size, seed) => {
      const spans = drawSpans(tokens, size, new Random(seed));
      expect(spans[0].end).toBeLessThanOrEqual(spans[2].start);
      return spans.every(({ start, end }, i) => {
        const anchor = spans[i - (i % 2)];
        const fits = start >= 0 && end <= tokens && end > start && end - start <= size;
        return fits && start <= anchor.end && end >= anchor.start;
      });
    });
    fc.assert(property, { seed: 1 });
  });
});

test('cutting a run short for time leaves the rates of the steps that it has taken', () => {
  const property = fc.property(fc.integer({ min: 1, max: 900 }), fc.nat(900), (taken, more) => {
    const steps = replan(taken + more, taken, 1, 0);
    return steps >= taken && rateAt(taken, steps) === rateAt(taken, taken + more);
  });
  fc.assert(property, { seed: 1 });
});
