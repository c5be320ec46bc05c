/** Reads a checkpoint's tensors onto the device, in the shapes that the block uses. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import type { Norm } from '../tensor/kernels.ts';
import type { Precision } from '../tensor/options.ts';
import { moduleName, type Projection } from './architectures.ts';
import { projectionShape, type Config } from './config.ts';
import { Dense } from './dense.ts';
import type { StoredTensor, TensorFile } from './tensor-file.ts';

export interface Block {
  readonly qkv: Dense;
  readonly output: Dense;
  readonly attentionNorm: Norm;
  readonly expand: Dense;
  readonly contract: Dense;
  readonly outputNorm: Norm;
}

export interface Weights {
  readonly words: Tensor2D;
  readonly positions: Tensor2D;
  readonly tokenTypes: Tensor2D | undefined;
  readonly outerNorm: Norm;
  readonly blocks: readonly Block[];
  dispose(): void;
}

export async function loadWeights(
  file: TensorFile,
  config: Config,
  precision: Precision,
): Promise<Weights> {
  const reader = new WeightReader(file, config, precision);
  const { hasTokenTypes, outerNorm: outerName } = config.architecture;
  // Reading is mostly waiting, so the parts are read side by side.
  const parts = [
    reader.table('word_embeddings'),
    reader.table('position_embeddings', config.firstPosition + config.positions),
    hasTokenTypes ? reader.table('token_type_embeddings') : Promise.resolve(undefined),
    reader.norm(outerName),
    reader.blocks(),
  ] as const;
  try {
    const [words, positions, tokenTypes, outerNorm, blocks] = await Promise.all(parts);
    return { words, positions, tokenTypes, outerNorm, blocks, dispose: () => reader.dispose() };
  } catch (error) {
    reader.dispose();
    throw error;
  }
}

class WeightReader {
  private readonly loaded: { dispose(): void }[] = [];
  private disposed = false;

  constructor(
    private readonly file: TensorFile,
    private readonly config: Config,
    private readonly precision: Precision,
  ) {}

  /** Two at a time: one is put on the device while the next arrives. */
  async blocks(): Promise<Block[]> {
    const blocks: Block[] = [];
    const everyOther = async (first: number): Promise<void> => {
      for (let layer = first; layer < this.config.layers; layer += 2)
        blocks[layer] = await this.block(layer);
    };
    await Promise.all([everyOther(0), everyOther(1)]);
    return blocks;
  }

  private async block(layer: number): Promise<Block> {
    const { architecture } = this.config;
    const [qkv, output, attentionNorm, expand, contract, outputNorm] = await Promise.all([
      this.dense(layer, 'query', 'key', 'value'),
      this.dense(layer, 'output'),
      this.norm(moduleName(architecture, layer, 'attentionNorm')),
      this.dense(layer, 'expand'),
      this.dense(layer, 'contract'),
      this.norm(moduleName(architecture, layer, 'outputNorm')),
    ]);
    return { qkv, output, attentionNorm, expand, contract, outputNorm };
  }

  async table(name: string, rows?: number): Promise<Tensor2D> {
    const { shape, values } = await this.read(
      [`embeddings.${name}.weight`],
      [rows, this.config.width],
    );
    return this.own(tf.tensor2d(values, [shape[0], shape[1]]));
  }

  async norm(name: string): Promise<Norm> {
    const { width, epsilon } = this.config;
    const [gain, bias] = await Promise.all([
      this.read([`${name}.weight`, `${name}.gamma`], [width]),
      this.read([`${name}.bias`, `${name}.beta`], [width]),
    ]);
    return {
      gain: this.own(tf.tensor1d(gain.values)),
      bias: this.own(tf.tensor1d(bias.values)),
      epsilon,
    };
  }

  dispose(): void {
    this.disposed = true;
    for (const item of this.loaded) item.dispose();
  }

  private async dense(layer: number, ...projections: Projection[]): Promise<Dense> {
    const [outputs, inputs] = projectionShape(this.config, projections[0]);
    const names = projections.map((name) => moduleName(this.config.architecture, layer, name));
    const stacked = async (part: string, shape: number[]): Promise<Float32Array> =>
      stack(await Promise.all(names.map((name) => this.read([`${name}.${part}`], shape))));
    const [weight, bias] = await Promise.all([
      stacked('weight', [outputs, inputs]),
      stacked('bias', [outputs]),
    ]);
    return this.own(new Dense(projections, weight, bias, this.precision));
  }

  /** The tensor under any of `names`, with or without the prefix. An undefined size may be any. */
  private async read(names: string[], expected: (number | undefined)[]): Promise<StoredTensor> {
    const keys = names.flatMap((name) => [name, this.config.architecture.prefix + name]);
    const tensor = await this.file.read(keys.find((key) => this.file.has(key)) ?? keys[0]);
    const { shape } = tensor;
    if (
      shape.length !== expected.length ||
      shape.some((size, i) => size !== (expected[i] ?? size))
    ) {
      throw new UserError(
        `"${names[0]}" in ${this.file.name} is not of the size that config.json gives; take both files from one model.`,
      );
    }
    return tensor;
  }

  private own<T extends { dispose(): void }>(item: T): T {
    // One part can fail while others are still arriving.
    if (this.disposed) item.dispose();
    else this.loaded.push(item);
    return item;
  }
}

/** The values of tensors of one size, end to end. */
function stack(parts: StoredTensor[]): Float32Array {
  if (parts.length === 1) return parts[0].values;
  const values = new Float32Array(parts.length * parts[0].values.length);
  parts.forEach((part, i) => values.set(part.values, i * part.values.length));
  return values;
}
