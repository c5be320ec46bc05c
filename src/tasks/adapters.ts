/** Makes, saves and restores the adapter that a run's options describe. */
import * as tf from '@tensorflow/tfjs';
import { jsonBytes } from '../json.ts';
import type { Adapter, TensorSource } from '../model/adapter.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import type { Encoder } from '../model/encoder.ts';
import { loraAdapter } from '../model/lora.ts';
import { promptAdapter } from '../model/prompt.ts';
import { writeSafetensors } from '../model/safetensors.ts';
import { Random } from '../random.ts';
import type { Parameters } from '../train/optimiser.ts';
import type { TrainingOptions } from '../train/options.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE } from './archive.ts';
import { methodNamed } from './options.ts';
import { readSavedTensors } from './saved-tensors.ts';
import type { ModelFiles } from './types.ts';

/** A new adapter or, given `files`, a saved one. Undefined for a method that has none. */
export async function createAdapter(
  checkpoint: Checkpoint,
  options: TrainingOptions,
  files?: ModelFiles,
): Promise<Adapter | undefined> {
  const kind = methodNamed(options.method).adapter;
  if (!kind) return undefined;
  if (kind !== 'lora' && kind !== 'prompt') throw new Error(`No ${kind} adapter is built yet.`);
  const saved = files && (await readSavedTensors(files, ADAPTER_FILE));
  const made: tf.Tensor[] = [];
  const source: TensorSource = (key, shape, initial) => {
    const tensor = tf.tensor2d(saved ? saved.take(key, shape) : initial(), shape);
    made.push(tensor);
    return tensor;
  };
  try {
    return kind === 'lora'
      ? loraAdapter(checkpoint.config, options, new Random(options.seed), source)
      : await promptAdapter(checkpoint, options.promptLength, source);
  } catch (error) {
    tf.dispose(made);
    throw error;
  }
}

export function adapterParameters({ adapter }: Encoder, options: TrainingOptions): Parameters {
  const rate = options.learningRate ?? methodNamed(options.method).rate ?? 0;
  return { tensors: Object.values(adapter?.tensors ?? {}), rate, decay: 0.01 };
}

/** About how many times longer training on a text takes than reading it. */
export function stepCost(layers: number, lowestLayer = 0): number {
  return 1 + 1.4 * (1 - lowestLayer / layers);
}

export function disposeAdapter(adapter: Adapter | undefined): void {
  tf.dispose(Object.values(adapter?.tensors ?? {}));
}

/** In PEFT's layout. Its sequence heads read the pooler and ours do not, hence the task type. */
export async function saveAdapter(adapter: Adapter, baseName: string): Promise<ModelFiles> {
  const reads = Object.entries(adapter.tensors).map(
    async ([key, tensor]) =>
      [key, { shape: tensor.shape, values: await tensor.data<'float32'>() }] as const,
  );
  const stored = Object.fromEntries(await Promise.all(reads));
  const config = {
    ...adapter.peftConfig,
    task_type: 'FEATURE_EXTRACTION',
    base_model_name_or_path: baseName,
    inference_mode: true,
  };
  return { [ADAPTER_CONFIG_FILE]: jsonBytes(config), [ADAPTER_FILE]: writeSafetensors(stored) };
}
