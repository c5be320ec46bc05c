/** What an adapter can attach to, by the checkpoint's own names without its prefix. */
import type { Config } from './config.ts';
import { blockName, layoutOf, partsOf, storedShape, type ModulePart, type Part } from './layout.ts';

export interface LinearModule extends ModulePart {
  readonly layer: number;
  readonly inputs: number;
  /** Whether its weight is stored as [inputs, outputs]: PEFT's `fan_in_fan_out`. */
  readonly transposed: boolean;
}

export interface CheckpointTensor {
  readonly name: string;
  /** -1 before the first block, and the number of layers after the last. */
  readonly layer: number;
  readonly kind: 'table' | 'weight' | 'bias' | 'gain';
  /** As the file holds it. */
  readonly shape: number[];
}

/** Every linear module of the blocks, in order. */
export function linearModules(config: Config): LinearModule[] {
  return placedParts(config).flatMap(({ part, layer, within }) => {
    if (part.kind !== 'product' || layer < 0) return [];
    const { modules, inputs, transposed } = part;
    return modules.map((each) => ({
      ...each,
      name: within + each.name,
      layer,
      inputs,
      transposed,
    }));
  });
}

/** Every tensor that an adapter can replace, in order. */
export function checkpointTensors(config: Config): CheckpointTensor[] {
  return placedParts(config).flatMap(({ part, layer, within }) => tensorsOf(part, layer, within));
}

/** @param within What comes before the part's name. */
export function tensorsOf(part: Part, layer: number, within = ''): CheckpointTensor[] {
  const tensor = (
    name: string,
    kind: CheckpointTensor['kind'],
    ...shape: number[]
  ): CheckpointTensor => ({
    name: `${within}${name}.${kind === 'bias' ? kind : 'weight'}`,
    layer,
    kind,
    shape,
  });
  if (part.kind === 'table') {
    return [tensor(part.name, 'table', part.rows, part.width)];
  }
  const bias = (name: string, size: number): CheckpointTensor[] =>
    part.biased ? [tensor(name, 'bias', size)] : [];
  if (part.kind === 'norm') {
    return [tensor(part.name, 'gain', part.width), ...bias(part.name, part.width)];
  }
  return part.modules.flatMap(({ name, outputs }) => [
    tensor(name, 'weight', ...storedShape(part, outputs)),
    ...bias(name, outputs),
  ]);
}

function placedParts(config: Config): { part: Part; layer: number; within: string }[] {
  const { blocks, finalNorm, ...embeddings } = layoutOf(config);
  return [embeddings, ...blocks, finalNorm].flatMap((piece, i) => {
    const layer = i - 1;
    const within = layer in blocks ? blockName(config, layer) : '';
    return partsOf(piece).map((part) => ({ part, layer, within }));
  });
}
