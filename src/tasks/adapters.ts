/** Makes, counts and disposes of the adapter that a run's options describe. */
import * as tf from '@tensorflow/tfjs';
import type { Adapter } from '../model/adapter.ts';
import { buildAdapter, type Blueprint } from '../model/adapters/blueprint.ts';
import {
  checkRoomToTune,
  countParameters,
  fullAdapter,
  tunedTensors,
} from '../model/adapters/full.ts';
import { ia3Targets } from '../model/adapters/ia3.ts';
import type { PeftAdapter } from '../model/adapters/peft.ts';
import { chooseTargets, lowestOf } from '../model/adapters/targets.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import type { Config } from '../model/config.ts';
import type { Encoder } from '../model/encoder.ts';
import { checkpointTensors } from '../model/modules.ts';
import { Random } from '../random.ts';
import { sizeOf, type Parameters } from '../train/optimiser.ts';
import type { TrainingOptions } from '../train/options.ts';
import { readSavedAdapter } from './adapter-files.ts';
import { TUNED_FILE } from './archive.ts';
import { methodNamed } from './options.ts';
import { readSavedTensors } from './saved-tensors.ts';
import type { Fit } from './task.ts';
import type { ModelFiles, Report } from './types.ts';

/** A new adapter or, given `files`, a saved one. Undefined for a method that has none. */
export async function createAdapter(
  checkpoint: Checkpoint,
  options: TrainingOptions,
  files?: ModelFiles,
): Promise<Adapter | undefined> {
  const kind = methodNamed(options.method).adapter;
  if (!kind) return undefined;
  if (kind === 'full') return createFull(checkpoint, options.layers, files);
  if (files) return attachPeft(checkpoint, await readSavedAdapter(checkpoint.config, files));
  const adapter = await buildAdapter(
    checkpoint,
    blueprintFor(kind, checkpoint.config, options),
    (_key, shape, initial) => tf.tensor2d(initial(), shape),
    new Random(options.seed),
  );
  return { ...adapter, neutral: !adapter.prompt && !adapter.prefix };
}

/** @param random Given if it is to train further. */
export function attachPeft(
  checkpoint: Checkpoint,
  { blueprint, tensors }: PeftAdapter,
  random?: Random,
): Promise<Adapter> {
  return buildAdapter(
    checkpoint,
    blueprint,
    (key, shape) => tf.tensor2d(tensors[key].values, shape),
    random,
  );
}

function blueprintFor(
  kind: Blueprint['kind'],
  config: Config,
  options: TrainingOptions,
): Blueprint {
  const { modules, layers } = options;
  if (kind === 'lora') return { ...options, kind, targets: chooseTargets(config, modules, layers) };
  if (kind === 'ia3') return { kind, targets: ia3Targets(config, layers) };
  return { kind, promptLength: options.promptLength };
}

/** The nearest options to an adapter made elsewhere, which may adapt any set of modules. */
export function optionsOf(blueprint: Blueprint, config: Config): Partial<TrainingOptions> {
  const { kind: method } = blueprint;
  if (!('targets' in blueprint)) return { method, promptLength: blueprint.promptLength };
  const layers = config.layers - lowestOf(blueprint.targets);
  if (blueprint.kind === 'ia3') return { method, layers };
  const { rank, alpha, dropout, targets } = blueprint;
  const roles = [...new Set(targets.flatMap(({ projections }) => projections))];
  return { method, layers, rank, alpha, dropout, ...(roles.length > 0 && { modules: roles }) };
}

async function createFull(
  checkpoint: Checkpoint,
  layers: number | undefined,
  files?: ModelFiles,
): Promise<Adapter> {
  const tuned = tunedTensors(checkpoint.config, layers);
  if (files) {
    const saved = await readSavedTensors(files, TUNED_FILE);
    const adapter = await fullAdapter(tuned, (name, shape) => saved.take(name, shape));
    return { ...adapter, packed: new Map() };
  }
  checkRoomToTune(checkpoint, layers);
  const original = async (name: string, shape: number[]): Promise<Float32Array> =>
    (await checkpoint.originals.read(name, shape)).values;
  return { ...(await fullAdapter(tuned, original)), neutral: true };
}

export function adapterParameters({ adapter }: Encoder, options: TrainingOptions): Parameters {
  const rate = options.learningRate ?? methodNamed(options.method).rate ?? 0;
  return { tensors: Object.values(adapter?.tensors ?? {}), rate, decay: 0.01 };
}

/** Those of the adapter and the head count as trainable. */
export function parameterCounts(
  { checkpoint, adapter }: Encoder,
  { training, headSize }: Fit,
  labels: number,
): Report['parameters'] {
  const stepped = sizeOf(training?.parameters.flatMap(({ tensors }) => tensors) ?? []);
  const trainable = stepped + (headSize ?? (training ? 0 : labels * (checkpoint.config.width + 1)));
  const replaced = adapter?.replacement ? sizeOf(Object.values(adapter.tensors)) : 0;
  const frozen = countParameters(checkpointTensors(checkpoint.config)) - replaced;
  return { trainable, total: frozen + trainable };
}

/** About how many times longer training on a text takes than reading it. */
export function stepCost(layers: number, lowestLayer = 0): number {
  return 1 + 1.4 * (1 - lowestLayer / layers);
}

export function disposeAdapter(adapter: Adapter | undefined): void {
  tf.dispose(Object.values(adapter?.tensors ?? {}));
  adapter?.packed?.forEach((weight) => weight.dispose());
}
