/** Each hook and option is checked against another way to the same states. */
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { differentiate } from '../tensor/tape.ts';
import { expectClose, read } from '../tensor/testing/compare.ts';
import { onEveryCpu } from '../tensor/testing/devices.ts';
import type { FrozenWeight } from '../tensor/ops/linear.ts';
import type { Scale } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import { encode, lowestTrained } from './encoder.ts';
import { linearModules } from './modules.ts';
import { Past } from './past.ts';
import { softToken } from './sequence.ts';
import { hooked } from './testing/adapters.ts';
import { tinyCheckpoint } from './testing/fixtures.ts';

const tokens = (...ids: number[]) => ({ ids: Int32Array.from(ids) });
const virtual = (rows: tf.Tensor2D) => ({ length: rows.shape[0], compute: () => rows });
const words = ({ weights }: Checkpoint, ...ids: number[]) => tf.gather(weights.words, ids);
const rows = (states: tf.Tensor2D, ...kept: number[]) => tf.gather(states, kept);
const TEXTS = [tokens(7, 8, 9, 10, 11), tokens(20, 21, 22)];

async function expectSame(actual: tf.Tensor, expected: tf.Tensor) {
  expectClose(await read(actual), await read(expected), 'states');
}

onEveryCpu(() => {
  beforeEach(() => tf.engine().startScope());
  afterEach(() => tf.engine().endScope());

  test.each(['tiny-bert', 'tiny-mobilebert', 'tiny-llama'])(
    'in %s, virtual copies of words act as those words',
    async (name) => {
      const checkpoint = await tinyCheckpoint(name);
      const soft = words(checkpoint, 10, 9);
      const adapter = hooked({
        prompt: virtual(words(checkpoint, 7)),
        softTokens: virtual(soft),
        lowestLayer: 1,
      });
      const states = () =>
        encode({ checkpoint, adapter }, [tokens(8, softToken(1), softToken(0), 11)]);
      await expectSame(states(), encode({ checkpoint }, [TEXTS[0]]));
      const [gradient] = differentiate(() => tf.sum(tf.abs(states())), [soft]).gradients;
      expect((await tf.norm(gradient, 2, 1).min().data())[0]).toBeGreaterThan(0.01);
      expect(() => encode({ checkpoint, adapter }, [tokens(softToken(2))])).toThrow(
        'no soft token 2',
      );
    },
  );

  test.each(['tiny-bert', 'tiny-modernbert', 'tiny-llama'])(
    '%s carries on from any block',
    async (name) => {
      const encoder = { checkpoint: await tinyCheckpoint(name) };
      const whole = await encode(encoder, TEXTS).data();
      for (let layer = 0; layer <= encoder.checkpoint.config.layers; layer++) {
        const states = encode(encoder, TEXTS, undefined, { until: layer });
        expect(await encode(encoder, TEXTS, undefined, { from: { layer, states } }).data()).toEqual(
          whole,
        );
        expect(states.isDisposed).toBe(false);
      }
    },
  );

  test.each([
    ['tiny-bert', 'outputs', /key|value|intermediate/],
    ['tiny-bert', 'inputs', /output\.dense/],
    ['tiny-llama', 'outputs', /k_proj|up_proj/],
    ['tiny-gpt2', 'outputs', /c_attn/],
    ['tiny-gpt2', 'inputs', /c_proj/],
  ] as const)('in %s, scaling %s is scaling the weights', async (name, side, pattern) => {
    const checkpoint = await tinyCheckpoint(name);
    const before = await encode({ checkpoint }, TEXTS).data();
    const scales = new Map<string, Scale>();
    const merged = new Map<string, tf.Tensor>();
    for (const module of linearModules(checkpoint.config)) {
      const scaled = pattern.test(module.name);
      const values = scaled ? tf.linspace(0.5, 2, module[side]) : tf.ones([module[side]]);
      if (scaled) scales.set(module.name, { side, values });
      const keys = [`${module.name}.weight`, `${module.name}.bias`];
      for (const key of keys.filter((each) => checkpoint.originals.has(each))) {
        const { values: own, shape } = await checkpoint.originals.read(key);
        const byRow = (side === 'outputs') !== module.transposed;
        const factors =
          shape.length === 1
            ? side === 'outputs'
              ? values
              : 1
            : byRow
              ? values.expandDims(1)
              : values;
        merged.set(key, tf.tensor(own, shape).mul(factors));
      }
    }
    const states = encode(
      { checkpoint, adapter: hooked({ scale: (key) => scales.get(key) }) },
      TEXTS,
    );
    const packed = new Map<string, FrozenWeight>();
    onTestFinished(() => packed.forEach((weight) => weight.dispose()));
    const replacement = (key: string) => merged.get(key);
    for (const hooks of [{ replacement }, { replacement, packed }, { replacement, packed }])
      await expectSame(states, encode({ checkpoint, adapter: hooked(hooks) }, TEXTS));
    expect(await states.data()).not.toEqual(before);
    expect(await encode({ checkpoint }, TEXTS).data()).toEqual(before);
  });

  test('a hook that would change only part of a product is refused', async () => {
    const checkpoint = await tinyCheckpoint();
    const values = tf.ones([40]);
    const scale = (name: string) =>
      name.endsWith('key') ? { side: 'inputs' as const, values } : undefined;
    const replacement = (name: string) => (name.endsWith('key.bias') ? values : undefined);
    expect(() => encode({ checkpoint, adapter: hooked({ scale }) }, TEXTS)).toThrow(
      'scale its outputs',
    );
    expect(() => encode({ checkpoint, adapter: hooked({ replacement }) }, TEXTS)).toThrow(
      'all or none',
    );
  });

  test('only what touches the embeddings puts them on the tape', async () => {
    const checkpoint = await tinyCheckpoint();
    const replacing = (start: string) => {
      const replacement = (name: string) => (name.startsWith(start) ? tf.ones([40]) : undefined);
      return lowestTrained({ checkpoint, adapter: hooked({ lowestLayer: 1, replacement }) });
    };
    expect([replacing('encoder.layer.1.'), replacing('embeddings.LayerNorm')]).toEqual([1, -1]);
  });

  const DECODERS = ['tiny-gpt2', 'tiny-llama'];

  test.each(DECODERS)(
    "in %s, a prefix of two words' keys and values acts as those words",
    async (name) => {
      const checkpoint = await tinyCheckpoint(name);
      const layers: tf.Tensor2D[] = [];
      encode({ checkpoint }, [tokens(7, 8)], undefined, {
        onKeys: (_, keys) => layers.push(tf.keep(keys)),
      });
      const adapter = hooked({ prefix: virtual(tf.concat(layers, 1)) });
      tf.dispose(layers);
      const whole = encode({ checkpoint }, [TEXTS[0], tokens(7, 8, 20)]);
      await expectSame(
        encode({ checkpoint, adapter }, [tokens(9, 10, 11), tokens(20)]),
        rows(whole, 2, 3, 4, 7),
      );
    },
  );

  test.each(DECODERS)('%s reads on from its past as if it had read the whole', async (name) => {
    const checkpoint = await tinyCheckpoint(name);
    const { layers, keyWidth } = checkpoint.config;
    const prefix = virtual(tf.randomNormal([3, layers * 2 * keyWidth], 0, 1, 'float32', 1));
    const encoder = {
      checkpoint,
      adapter: hooked({ prefix, prompt: virtual(words(checkpoint, 5)) }),
    };
    const whole = encode(encoder, TEXTS);
    const before = tf.memory().numTensors;
    const past = new Past();
    const next = (...sequences: ReturnType<typeof tokens>[]) =>
      encode(encoder, sequences, undefined, { past });
    const found = [next(tokens(7, 8), tokens(20)), next(tokens(9, 10), tokens(21))];
    expect(past.lengths).toEqual([8, 6]);
    past.select([1]);
    expect(() => next(tokens(11), tokens(22))).toThrow('The past holds 1');
    found.push(next(tokens(22)));
    past.dispose();
    expect(tf.memory().numTensors).toBe(before + found.length);
    await expectSame(tf.concat(found), rows(whole, 0, 1, 2, 6, 7, 3, 4, 8, 9));
  });
});
