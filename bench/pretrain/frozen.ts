/** The frozen encoder's 16-shot macro-F1, from the opening of each note. */
import { probeByShots, type ProbeScore } from '../../src/analysis/probe.ts';
import type { LabelledDocument } from '../../src/data/document.ts';
import { loadTokenizer } from '../../src/model/tokenizer.ts';
import { openCheckpoint } from '../../src/node/checkpoint.ts';
import { Random } from '../../src/random.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import { readNotes } from '../harness/notes.ts';

/** Training notes of each label that the shots are drawn from. */
const POOL = 32;
const PROBE = { shots: [16], draws: 20, seed: 0 };

export interface Sample {
  readonly names: readonly string[];
  readonly pool: readonly LabelledDocument[];
  readonly test: readonly LabelledDocument[];
}

export type Vectors = Record<keyof Sample, Float32Array[]>;

export async function readSample(data: string, model: string, tokens: number): Promise<Sample> {
  const tokenizer = await loadTokenizer(await openCheckpoint(model));
  const opening = (note: LabelledDocument): LabelledDocument => {
    const end = tokenizer.encode(note.text).offsets.at(2 * tokens - 1);
    return { ...note, text: Array.from(note.text).slice(0, end).join('') };
  };
  const train = new Random(0).shuffled(await readNotes({ data }, 'train'));
  const names = [...new Set(train.map(({ label }) => label))].sort();
  const pool = names.flatMap((name) => train.filter(({ label }) => label === name).slice(0, POOL));
  return { names, pool: pool.map(opening), test: (await readNotes({ data }, 'test')).map(opening) };
}

export async function embedSample(engine: Engine, model: string, sample: Sample): Promise<Vectors> {
  const embed = (notes: Sample['pool']): Promise<Float32Array[]> =>
    engine.embed(
      notes.map(({ text }) => text),
      model,
    );
  return {
    names: await engine.embed(sample.names, model),
    pool: await embed(sample.pool),
    test: await embed(sample.test),
  };
}

export function truthOf({ names }: Sample, notes: Sample['pool']): number[] {
  return notes.map(({ label }) => names.indexOf(label));
}

export async function frozenScore(sample: Sample, vectors: Vectors): Promise<ProbeScore> {
  const pool = { rows: vectors.pool, truth: truthOf(sample, sample.pool), names: vectors.names };
  const test = { rows: vectors.test, truth: truthOf(sample, sample.test) };
  return (await probeByShots(pool, test, PROBE))[0];
}
