/**
 * Whatever is done to a file, its reader must give a sound result or a `UserError` that quotes no
 * note, in time and memory that suit the file's size. `FUZZ_SEED` and `FUZZ_RUNS` search further.
 */
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Cage, type Files } from './testing/cage.ts';
import { FINDINGS } from './testing/findings.ts';
import { mutate, mutations } from './testing/mutations.ts';
import { TARGETS } from './testing/targets.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
/** For each target. */
const RUNS = Number(process.env.FUZZ_RUNS ?? 40);

const cage = await Cage.open();
afterAll(() => cage.close());

/** With long runs of one thing written as a count. */
function shown(files: Files) {
  const brief = (text: string) =>
    text
      .replace(/([^]{1,60}?)\1{20,}/g, (run, unit) => `«${unit} × ${run.length / unit.length}»`)
      .slice(0, 1000);
  return JSON.stringify(files, (_, value) => (typeof value === 'string' ? brief(value) : value));
}

test.for(Object.entries(TARGETS))(
  '%s survives damage',
  { timeout: 0 },
  async ([name, { reader, form, samples, words, wrap = (files) => files, share = 1 }]) => {
    for (const sample of samples) {
      expect(await cage.read(reader, wrap(sample))).toEqual({ kind: 'read' });
    }
    const inputs = fc.tuple(fc.nat(samples.length - 1), mutations(form, words));
    const property = fc.asyncProperty(inputs, async ([sample, changes]) => {
      const files = mutate(samples[sample], changes);
      const { kind, message } = await cage.read(reader, wrap(files));
      if (kind === 'fault')
        throw new Error(`${message}\nWith FUZZ_SEED=${SEED}, the input was ${shown(files)}`);
    });
    const seed = SEED * 1000 + Object.keys(TARGETS).indexOf(name);
    // Shrinking a hang would cost its whole allowance at each step.
    const numRuns = Math.ceil(RUNS * share);
    await fc.assert(property, { seed, numRuns, unbiased: true, endOnFailure: true });
  },
);

test.for(FINDINGS)('%s', async ([, reader, files, refusal]) => {
  expect(await cage.read(reader, files())).toEqual(
    refusal ? { kind: 'refused', message: expect.stringContaining(refusal) } : { kind: 'read' },
  );
});

test.for([
  ['throw', 'TypeError', {}],
  ['quote', 'It quoted a note', {}],
  ['reserve', 'megabytes of buffers', {}],
  ['fill', 'over 64.0 megabytes', {}],
  ['hang', 'over 0.1 seconds', { seconds: 0.1 }],
] as const)('the cage notices a reader that would %s', async ([file, message, less]) => {
  expect(await cage.read('rogue', { file }, { seconds: 10, megabytes: 64, ...less })).toEqual({
    kind: 'fault',
    message: expect.stringContaining(message),
  });
});
