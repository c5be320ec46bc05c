/**
 * The name and size of every part of a model, from its configuration alone. Loading, adapters and
 * the check for room all follow it.
 */
import { sum } from '../numbers.ts';
import type { Projection } from './architectures.ts';
import type { Bottleneck, NormForm } from './architectures/description.ts';
import type { Config } from './config.ts';

export interface TablePart {
  readonly kind: 'table';
  readonly name: string;
  readonly rows: number;
  readonly width: number;
  /** Whether the file may have any number of rows, whatever config.json says. */
  readonly anyRows?: boolean;
}

export interface NormPart {
  readonly kind: 'norm';
  readonly name: string;
  readonly width: number;
  readonly epsilon: number;
  /** A layer normalisation, if not given. */
  readonly form?: NormForm;
  readonly biased: boolean;
}

/** Linear modules that read the same input, and so run as one product with their outputs side by side. */
export interface ProductPart {
  readonly kind: 'product';
  readonly modules: readonly ModulePart[];
  readonly inputs: number;
  readonly biased: boolean;
  /** Whether the file holds each weight as [inputs, outputs]. */
  readonly transposed: boolean;
}

export interface ModulePart {
  readonly name: string;
  readonly projections: readonly Projection[];
  readonly outputs: number;
}

export type Part = TablePart | NormPart | ProductPart;

export interface EmbeddingsLayout {
  readonly words: TablePart;
  readonly trigrams?: ProductPart;
  readonly positions?: TablePart;
  readonly tokenTypes?: TablePart;
  readonly embeddingNorm?: NormPart;
}

export interface FeedForwardLayout {
  readonly expand: ProductPart;
  readonly contract: ProductPart;
  readonly outputNorm: NormPart;
}

export interface NormedProduct {
  readonly dense: ProductPart;
  readonly norm: NormPart;
}

/** Its names follow `blockName`. */
export interface BlockLayout extends FeedForwardLayout {
  /** With a bottleneck, only the queries and keys. */
  readonly qkv: ProductPart;
  readonly globalQkv?: ProductPart;
  readonly output: ProductPart;
  readonly attentionNorm?: NormPart;
  readonly bottleneck?: Record<'residual' | 'queryKey' | 'widen', NormedProduct> & {
    readonly value: ProductPart;
    readonly feedForwards: readonly FeedForwardLayout[];
  };
}

export interface Layout extends EmbeddingsLayout {
  readonly blocks: readonly BlockLayout[];
  readonly finalNorm?: NormPart;
}

export function layoutOf(config: Config): Layout {
  const { architecture, width, wordWidth, firstPosition, positions, layers, vocabulary } = config;
  const { tables, trigrams, embeddingNorm, finalNorm } = architecture;
  const table = (name: string | undefined, rows: number, anyRows = false): TablePart | undefined =>
    name ? { kind: 'table', name, rows, width, anyRows } : undefined;
  return {
    words: { kind: 'table', name: tables.words, rows: vocabulary, width: wordWidth, anyRows: true },
    trigrams: trigrams ? linearPart(trigrams, 3 * wordWidth, width) : undefined,
    positions: table(tables.positions, firstPosition + positions),
    tokenTypes: table(tables.types, config.tokenTypes ?? 0, true),
    embeddingNorm: embeddingNorm ? norm(config, embeddingNorm) : undefined,
    blocks: Array.from({ length: layers }, (_, layer) => blockLayout(config, layer)),
    finalNorm: finalNorm ? norm(config, finalNorm) : undefined,
  };
}

/** What comes before the names of a block's parts. */
export function blockName({ architecture }: Config, layer: number): string {
  return `${architecture.blocks}.${layer}.`;
}

/** The parts within any piece of a layout, in order. */
export function partsOf(piece: object | undefined): Part[] {
  if (!piece) return [];
  return 'kind' in piece ? [piece as Part] : Object.values(piece).flatMap(partsOf);
}

export function outputsOf({ modules }: Pick<ProductPart, 'modules'>): number {
  return sum(modules, ({ outputs }) => outputs);
}

/** How many weights each of a model's products has. */
export function productSizes(config: Config): number[] {
  return partsOf(layoutOf(config)).flatMap((part) =>
    part.kind === 'product' ? [part.inputs * outputsOf(part)] : [],
  );
}

/** That of the weight of one of a product's modules, in the file. */
export function storedShape({ inputs, transposed }: ProductPart, outputs: number): number[] {
  return transposed ? [inputs, outputs] : [outputs, inputs];
}

function blockLayout(config: Config, layer: number): BlockLayout {
  const { architecture, inner, heads, headSize, keyWidth, biases, bottleneck } = config;
  const { modules, normsFirst, embeddingNorm, gated } = architecture;
  const width = bottleneck?.width ?? config.width;
  const product = (
    names: readonly string[],
    inputs: number,
    runs: readonly Run[],
    biased = biases.attention,
  ): ProductPart => ({
    kind: 'product',
    modules: modulesOf(names, runs),
    inputs,
    biased,
    transposed: architecture.transposed ?? false,
  });
  const expansion: Run[] = Array.from({ length: gated ? 2 : 1 }, () => ['expand', inner]);
  const feedForward = (within: string): FeedForwardLayout => ({
    expand: product(
      modules.expand.map((name) => within + name),
      width,
      expansion,
      biases.feedForward,
    ),
    contract: product(
      [within + modules.contract],
      inner,
      [['contract', width]],
      biases.feedForward,
    ),
    outputNorm: norm(config, within + modules.outputNorm, width),
  });
  const qkv: Run[] = [
    ['query', heads * headSize],
    ['key', keyWidth],
    ['value', keyWidth],
  ];
  const isNormed = layer === 0 && normsFirst && embeddingNorm;
  const usual = {
    qkv: product(modules.qkv, width, qkv),
    globalQkv: modules.globalQkv && product(modules.globalQkv, width, qkv),
    output: product([modules.output], heads * headSize, [['output', width]]),
    attentionNorm: isNormed ? undefined : norm(config, modules.attentionNorm, width),
    ...feedForward(''),
  };
  if (!bottleneck) return usual;

  const resize = (names: Bottleneck['widen'], inputs: number, outputs: number): NormedProduct => ({
    dense: linearPart(names.dense, inputs, outputs),
    norm: norm(config, names.norm, outputs),
  });
  return {
    ...usual,
    qkv: product(modules.qkv.slice(0, 2), width, qkv.slice(0, 2)),
    bottleneck: {
      value: product(modules.qkv.slice(2), config.width, qkv.slice(2)),
      residual: resize(bottleneck.residual, config.width, width),
      queryKey: resize(bottleneck.queryKey, config.width, width),
      feedForwards: bottleneck.feedForwards.map(feedForward),
      widen: resize(bottleneck.widen, width, config.width),
    },
  };
}

/** A linear module which is none of the projections. */
export function linearPart(
  name: string,
  inputs: number,
  outputs: number,
  biased = true,
): ProductPart {
  const modules = [{ name, projections: [], outputs }];
  return { kind: 'product', modules, inputs, biased, transposed: false };
}

/** So many of a product's outputs, and what they are for. */
type Run = readonly [Projection, number];

/** Each run of outputs has a module of its own, unless there is only one. */
function modulesOf(names: readonly string[], runs: readonly Run[]): ModulePart[] {
  const modules = runs.map(([projection, outputs], i) => ({
    name: names[i],
    projections: [projection],
    outputs,
  }));
  if (names.length === runs.length) return modules;
  const projections = [...new Set(runs.map(([projection]) => projection))];
  return [{ name: names[0], projections, outputs: outputsOf({ modules }) }];
}

function norm(config: Config, name: string, width = config.width): NormPart {
  const { epsilon, architecture, biases } = config;
  return { kind: 'norm', name, width, epsilon, form: architecture.normForm, biased: biases.norms };
}
