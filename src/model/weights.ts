/** Reads a checkpoint's tensors onto the device, part by part of its layout. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Precision } from '../tensor/options.ts';
import type { DistanceBias } from './architectures/description.ts';
import type { Config } from './config.ts';
import { Dense } from './dense.ts';
import {
  blockName,
  layoutOf,
  outputsOf,
  storedShape,
  type BlockLayout,
  type Layout,
  type NormPart,
  type Part,
  type ProductPart,
  type TablePart,
} from './layout.ts';
import type { Originals } from './originals.ts';

export type NamedNorm = NormPart & { readonly gain: Tensor1D; readonly bias?: Tensor1D };

/** A piece of a layout, with each part on the device. */
export type Loaded<Piece> = Piece extends TablePart
  ? Tensor2D
  : Piece extends NormPart
    ? NamedNorm
    : Piece extends ProductPart
      ? Dense
      : { readonly [Key in keyof Piece]: Loaded<Piece[Key]> };

export type Block = Loaded<BlockLayout>;
export type Weights = Loaded<Layout> & {
  /** [heads, 2 * reach + 1]. It has no gradient, so no adapter replaces it. */
  readonly distanceBias?: Tensor2D;
  dispose(): void;
};

export async function loadWeights(
  originals: Originals,
  config: Config,
  precision: Precision,
): Promise<Weights> {
  const reader = new WeightReader(originals, precision);
  const { blocks: layouts, ...outer } = layoutOf(config);
  const blocks: Block[] = [];
  const everyOther = async (first: number): Promise<void> => {
    for (let layer = first; layer < config.layers; layer += 2)
      blocks[layer] = await reader.load(layouts[layer], blockName(config, layer));
  };
  try {
    // Reading is mostly waiting, so one block is put on the device while the next arrives.
    const { distanceBias: table } = config.architecture;
    const [loaded, distanceBias] = await Promise.all([
      reader.load(outer),
      table && reader.distanceBias(table, config.heads),
      everyOther(0),
      everyOther(1),
    ]);
    return { ...loaded, blocks, distanceBias, dispose: () => reader.dispose() };
  } catch (error) {
    reader.dispose();
    throw error;
  }
}

/** Owns whatever it loads. */
export class WeightReader {
  private readonly loaded: { dispose(): void }[] = [];
  private disposed = false;

  constructor(
    private readonly originals: Originals,
    private readonly precision: Precision,
  ) {}

  /**
   * @param piece A part, or any nest of objects and arrays of parts
   * @param within What comes before their names
   */
  async load<Piece extends object | undefined>(piece: Piece, within = ''): Promise<Loaded<Piece>> {
    if (!piece) return undefined as Loaded<Piece>;
    if ('kind' in piece) return (await this.part(piece as Part, within)) as Loaded<Piece>;
    const values = await Promise.all(Object.values(piece).map((each) => this.load(each, within)));
    const named = Object.keys(piece).map((key, i) => [key, values[i]]);
    return Array.isArray(piece) ? (values as Loaded<Piece>) : Object.fromEntries(named);
  }

  /** Spreads the buckets out, so that each distance has a column. */
  async distanceBias(
    { name, buckets, reach, bucketOf }: DistanceBias,
    heads: number,
  ): Promise<Tensor2D> {
    const { values } = await this.originals.read(`${name}.weight`, [buckets, heads]);
    const columns = 2 * reach + 1;
    const spread = new Float32Array(heads * columns).map(
      (_, i) => values[bucketOf((i % columns) - reach) * heads + Math.floor(i / columns)],
    );
    return this.own(tf.tensor2d(spread, [heads, columns]));
  }

  dispose(): void {
    this.disposed = true;
    for (const item of this.loaded) item.dispose();
  }

  private part(part: Part, within: string): Promise<Loaded<Part>> {
    if (part.kind === 'table') return this.table(part, within);
    return part.kind === 'norm' ? this.norm(part, within) : this.product(part, within);
  }

  private async table(part: TablePart, within: string): Promise<Tensor2D> {
    const { name, width } = part;
    const rows = part.anyRows ? undefined : part.rows;
    const { shape, values } = await this.originals.read(`${within}${name}.weight`, [rows, width]);
    return this.own(tf.tensor2d(values, [shape[0], width]));
  }

  private async norm(part: NormPart, within: string): Promise<NamedNorm> {
    const load = async (tensor: string): Promise<Tensor1D> =>
      this.own(tf.tensor1d(await this.vector(`${within}${part.name}.${tensor}`, part.width)));
    const [gain, bias] = await Promise.all([
      load('weight'),
      part.biased ? load('bias') : undefined,
    ]);
    return { ...part, gain, bias };
  }

  private async product(part: ProductPart, within: string): Promise<Dense> {
    const { modules, inputs, biased, transposed } = part;
    const weights = modules.map(async ({ name, outputs }) => {
      const shape = storedShape(part, outputs);
      const { values } = await this.originals.read(`${within}${name}.weight`, shape);
      return transposed ? transpose(values, inputs, outputs) : values;
    });
    const biases = (biased ? modules : []).map(({ name, outputs }) =>
      this.vector(`${within}${name}.bias`, outputs),
    );
    const [weight, bias] = await Promise.all([
      stack(weights, outputsOf(part) * inputs),
      biased ? stack(biases, outputsOf(part)) : undefined,
    ]);
    return this.own(new Dense(part, weight, bias, this.precision));
  }

  private async vector(name: string, size: number): Promise<Float32Array> {
    return (await this.originals.read(name, [size])).values;
  }

  private own<T extends { dispose(): void }>(item: T): T {
    // One part can fail while others are still arriving.
    if (this.disposed) item.dispose();
    else this.loaded.push(item);
    return item;
  }
}

/** The values end to end. */
async function stack(reads: Promise<Float32Array>[], size: number): Promise<Float32Array> {
  const parts = await Promise.all(reads);
  if (parts.length === 1) return parts[0];
  const values = new Float32Array(size);
  let start = 0;
  for (const part of parts) {
    values.set(part, start);
    start += part.length;
  }
  return values;
}

/** In bands of rows, so that both sides stay in the cache. */
export function transpose(values: Float32Array, rows: number, columns: number): Float32Array {
  const band = 16;
  const turned = new Float32Array(values.length);
  for (let first = 0; first < rows; first += band) {
    const end = Math.min(rows, first + band);
    for (let column = 0; column < columns; column++) {
      for (let row = first; row < end; row++)
        turned[column * rows + row] = values[row * columns + column];
    }
  }
  return turned;
}
