import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { isUserError } from '../../errors.ts';
import { jsonBytes } from '../../json.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import { softmax } from '../../train/logistic-math.ts';
import { Engine } from '../engine.ts';
import { topicNotes } from '../testing/notes.ts';
import type { ModelFiles } from '../types.ts';
import { exportMerged } from './export-merged.ts';
import { exportPeft, leftBehind } from './export.ts';
import expected from './fixtures/expected.json';
import { importPeft } from './import.ts';
import { peftTensors } from './peft-files.ts';

let engine: Engine;
beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', threads: 1, precision: 'f32' });
  return () => engine.close();
});

const baseOf = (name: string) => fixture(`tiny-${name.split('.')[0]}`);
const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
const filesOf = async (name: string): Promise<ModelFiles> =>
  unzipSync(await readFile(new URL(`./fixtures/${name}.zip`, import.meta.url)));

/** Logarithms, so that the tolerance is one of logits, however small a probability is. */
async function expectAnswers(files: ModelFiles, base: string, truth: ArrayLike<number>[]) {
  const model = await engine.load(files, base);
  const texts = [...expected.texts, expected.longText].slice(0, truth.length);
  const answers = await model.predict(texts.map((text) => ({ id: '', text })));
  model.dispose();
  const gaps = answers.flatMap(({ scores }, i) =>
    Object.values(scores).map((p, label) => Math.abs(Math.log(p / truth[i][label]))),
  );
  expect(gaps).toHaveLength(3 * truth.length);
  expect(Math.max(...gaps)).toBeLessThan(1e-4);
}

async function refusal(work: Promise<unknown>) {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(isUserError(error), String(error)).toBe(true);
  return (error as Error).message;
}

test.each(Object.entries(expected.logits))(
  "PEFT's %s gives its logits here",
  async (name, logits) => {
    const { files } = await importPeft(engine, await filesOf(`peft/${name}`), {
      model: baseOf(name),
    });
    await expectAnswers(
      files,
      baseOf(name),
      logits.map((row) => softmax(row)),
    );
  },
);

test.each(Object.entries(expected.exports))(
  '%s gives our answers in Python',
  async (name, python) => {
    const files = await filesOf(`bedside/${name.replace(/\.\w+$/, '')}`);
    const exported = await (name.endsWith('.peft')
      ? exportPeft(files)
      : exportMerged(files, () => testHost.checkpoint(baseOf(name))));
    const { 'README.md': readme, ...rest } = exported;
    const hash = createHash('sha256').update(text(readme).split(/```(?:python\n)?/)[1]);
    for (const file of Object.keys(rest).sort()) hash.update(rest[file]);
    expect(hash.digest('hex'), 'Python ran another export; run scripts/fixtures/exchange.py').toBe(
      python.hash,
    );
    await expectAnswers(files, baseOf(name), python.probabilities);
  },
);

describe('import refuses', () => {
  const QUERY = 'base_model.model.bert.encoder.layer.0.attention.self.query.lora_A.weight';
  const HEAD = 'base_model.model.classifier';
  type Change = { settings?: object; tensors?: (all: StoredTensors) => unknown; options?: object };

  test.each<[Change, string]>([
    [{ settings: { use_dora: true } }, '"use_dora"'],
    [{ settings: { rank_pattern: { query: 4 } } }, '"rank_pattern"'],
    [{ settings: { a_later_feature: [1] } }, '"a_later_feature"'],
    [{ settings: { init_lora_weights: 'pissa' } }, '"init_lora_weights"'],
    [{ settings: { bias: 'all' } }, '"bias"'],
    [{ settings: { peft_type: 'ADALORA' } }, 'of type LORA'],
    [{ settings: { task_type: 'TOKEN_CLS' } }, 'train --adapter'],
    [{ settings: { target_modules: ['q_proj'] } }, 'name no layer'],
    [{ settings: { target_modules: '(' } }, 'pattern'],
    [{ settings: { target_modules: ['value'] } }, 'has no place'],
    [{ settings: { r: 4 } }, 'not of the size'],
    [{ tensors: (all) => Reflect.deleteProperty(all, QUERY) }, `"${QUERY}" is missing`],
    [{ tensors: (all) => (all[QUERY].values[0] = NaN) }, 'not numbers'],
    [
      { tensors: (all) => (all['base_model.model.bert.pooler.dense.lora_A.weight'] = all[QUERY]) },
      'has no place',
    ],
    [{ tensors: (all) => Reflect.deleteProperty(all, `${HEAD}.bias`) }, '"classifier.bias"'],
    [{ tensors: (all) => (all[`${HEAD}.dense.weight`] = all[QUERY]) }, '"classifier.dense.weight"'],
    [{ tensors: (all) => (all[`${HEAD}.bias`] = all[QUERY]) }, '"classifier.bias"'],
    [{ options: { labels: ['a', 'b', 'a'] } }, 'has 3 labels'],
    [{ options: { model: fixture('tiny-gpt2') } }, 'name no layer'],
  ])('case %#', async ({ settings, tensors, options }, sentence) => {
    const files = await filesOf('peft/bert.lora');
    const all = await peftTensors(files);
    tensors?.(all);
    const changed = {
      'adapter_config.json': jsonBytes({
        ...JSON.parse(text(files['adapter_config.json'])),
        ...settings,
      }),
      'adapter_model.safetensors': writeSafetensors(all),
    };
    const importing = importPeft(engine, changed, { model: baseOf('bert'), ...options });
    expect(await refusal(importing)).toContain(sentence);
  });
});

test('an imported model gives evidence, and leaves no tensor behind', async () => {
  const cycle = async () => {
    const { files } = await importPeft(engine, await filesOf('peft/bert.prefix'), {
      model: baseOf('bert'),
    });
    const model = await engine.load(files);
    const [{ evidence }] = await model.predict(topicNotes(1), undefined, { evidence: true });
    expect(evidence?.length).toBeGreaterThan(0);
    model.dispose();
    return tf.memory().numTensors;
  };
  expect(await cycle()).toBe(await cycle());
});

test('export refuses what a format cannot hold, and a base with other weights', async () => {
  const merge = async (name: string, base = name) =>
    exportMerged(await filesOf(`bedside/${name}`), () => testHost.checkpoint(baseOf(base)));
  expect(await refusal(merge('bert.prompt'))).toContain('export it as peft');
  expect(await refusal(merge('bert.lora', 'gpt2'))).toContain('not those that this model');
  const full = await filesOf('bedside/distilbert.full');
  expect(await refusal(exportPeft(full))).toContain('export it as merged');
});

test('the README says when the baseline is left behind', async () => {
  const files = await filesOf('bedside/bert.lora');
  const head = await peftTensors({ 'adapter_model.safetensors': files['head.safetensors'] });
  head.blend.values[1] = 0.5;
  const blended = { ...files, 'head.safetensors': writeSafetensors(head) };
  expect(text((await exportPeft(blended))['README.md'])).toContain('--blend never');
  expect(text((await exportPeft(files))['README.md'])).not.toContain('--blend never');
  expect([await leftBehind(blended, ''), await leftBehind(files, '')]).toEqual([
    expect.stringContaining('baseline'),
    undefined,
  ]);
});

test("a merged config.json keeps the base's floats and integers apart", async () => {
  const files = await filesOf('bedside/llama.lora');
  const merged = await exportMerged(files, () => testHost.checkpoint(baseOf('llama')));
  expect(text(merged['config.json'])).toContain('"factor": 4.0,');
  expect(text(merged['config.json'])).toMatch(/"hidden_size": \d+,/);
});

test.each(['lora', 'ia3', 'prompt', 'p-tuning', 'prefix'])(
  'a run starts from a %s adapter',
  async (method) => {
    const startFrom = await filesOf(`peft/bert.${method}`);
    const options = { model: baseOf('bert'), method, epochs: 1, learningRate: 1e-7 };
    const { files, summary } = await engine.train('classify', topicNotes(9), options, {
      startFrom,
    });
    const started = await peftTensors(startFrom);
    const ended = Object.entries(await peftTensors(files));
    expect(ended).toHaveLength(Object.keys(started).length - 2);
    for (const [key, { values }] of ended) {
      const was = started[key.replace('model.model.', 'model.model.bert.')].values;
      expect([...values]).toEqual([...was].map((value) => expect.closeTo(value, 4)));
    }
    expect(summary.report.warnings.join()).toContain('without its head');
    (await engine.load(files)).dispose();
    const other = engine.train(
      'classify',
      topicNotes(9),
      { ...options, method: 'full' },
      { startFrom },
    );
    expect(await refusal(other)).toContain(`choose ${method}`);
  },
);
