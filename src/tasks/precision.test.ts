import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { fixture } from '../model/testing/fixtures.ts';
import { PASSED } from '../model/usual-precision.ts';
import type { DeviceOptions } from '../tensor/options.ts';
import { Engine } from './engine.ts';
import { topicNotes } from './testing/notes.ts';

/** Its models are all the tiny BERT, passing for the weights whose hash is the name. */
async function withEngine<T>(
  precision: DeviceOptions['precision'],
  use: (engine: Engine) => Promise<T>,
) {
  const tiny = await testHost.checkpoint(fixture('tiny-bert'));
  const checkpoint = async (name: string) => ({
    name,
    hash: async () => name,
    open: (file: string) => tiny.open(file),
  });
  const engine = await Engine.open(
    { ...testHost, checkpoint },
    { device: 'cpu', precision, threads: 1 },
  );
  return use(engine).finally(() => engine.close());
}

const passedIn = (use: string) => [...PASSED].find(([, own]) => own === use)![0];

test.each([
  ['training', passedIn('training'), 'int8', 'int8'],
  ['reading alone', passedIn('reading'), 'int8', 'f32'],
  ['nothing', 'unmeasured', 'f32', 'f32'],
] as const)('auto follows the weights that passed in %s', async (_, model, reading, training) => {
  const embed = (engine: Engine) => engine.embed(['Chest pain'], model);
  const other = reading === 'int8' ? 'f32' : 'int8';
  const found = await withEngine('auto', embed);
  expect(found).toEqual(await withEngine(reading, embed));
  expect(found).not.toEqual(await withEngine(other, embed));
  const { summary } = await withEngine('auto', (engine) =>
    engine.train('classify', topicNotes(12), { model, method: 'head' }),
  );
  expect(summary.bases[0].precision).toBe(training);
});
