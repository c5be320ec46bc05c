/**
 * The name and size of every part of a model, from its configuration alone. Loading, adapters and
 * the check for room all follow it.
 */
import type { Projection } from './architectures.ts';
import type { NormForm } from './architectures/description.ts';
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
  readonly positions?: TablePart;
  readonly tokenTypes?: TablePart;
  readonly embeddingNorm?: NormPart;
}

/** Its names follow `blockName`. */
export interface BlockLayout {
  readonly qkv: ProductPart;
  readonly output: ProductPart;
  readonly attentionNorm: NormPart;
  readonly expand: ProductPart;
  readonly contract: ProductPart;
  readonly outputNorm: NormPart;
}

export interface Layout extends EmbeddingsLayout {
  readonly blocks: readonly BlockLayout[];
  readonly finalNorm?: NormPart;
}

export function layoutOf(config: Config): Layout {
  const { architecture, width, wordWidth, firstPosition, positions, layers, vocabulary } = config;
  const { tables, embeddingNorm, finalNorm } = architecture;
  const table = (name: string | undefined, rows: number, anyRows = false): TablePart | undefined =>
    name ? { kind: 'table', name, rows, width, anyRows } : undefined;
  return {
    words: { kind: 'table', name: tables.words, rows: vocabulary, width: wordWidth, anyRows: true },
    positions: table(tables.positions, firstPosition + positions),
    tokenTypes: table(tables.types, config.tokenTypes ?? 0, true),
    embeddingNorm: embeddingNorm ? norm(config, embeddingNorm) : undefined,
    blocks: Array.from({ length: layers }, () => blockLayout(config)),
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
  return modules.reduce((sum, { outputs }) => sum + outputs, 0);
}

/** That of the weight of one of a product's modules, in the file. */
export function storedShape({ inputs, transposed }: ProductPart, outputs: number): number[] {
  return transposed ? [inputs, outputs] : [outputs, inputs];
}

function blockLayout(config: Config): BlockLayout {
  const { width, inner, heads, headSize, keyWidth } = config;
  const { modules, transposed = false } = config.architecture;
  const product = (names: readonly string[], inputs: number, outputs: Outputs): ProductPart => ({
    kind: 'product',
    modules: modulesOf(names, outputs),
    inputs,
    biased: true,
    transposed,
  });
  const queryWidth = heads * headSize;
  return {
    qkv: product(modules.qkv, width, [
      ['query', queryWidth],
      ['key', keyWidth],
      ['value', keyWidth],
    ]),
    output: product([modules.output], queryWidth, [['output', width]]),
    attentionNorm: norm(config, modules.attentionNorm),
    expand: product(modules.expand, width, [['expand', inner]]),
    contract: product([modules.contract], inner, [['contract', width]]),
    outputNorm: norm(config, modules.outputNorm),
  };
}

type Outputs = readonly (readonly [Projection, number])[];

/** Each run of outputs has a module of its own, unless there is only one. */
function modulesOf(names: readonly string[], runs: Outputs): ModulePart[] {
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
