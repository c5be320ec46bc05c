/** Matches an adapter in PEFT's layout to a checkpoint. Whatever does not match is an error. */
import { UserError } from '../../errors.ts';
import type { Config } from '../config.ts';
import { linearModules, type LinearModule } from '../modules.ts';
import type { StoredTensors } from '../safetensors.ts';
import type { Blueprint } from './blueprint.ts';
import { ia3Key, ia3Shape } from './ia3.ts';
import { loraKeys } from './lora.ts';
import { PEFT_KINDS, type PeftConfig } from './peft-config.ts';
import { PEFT_PREFIX } from './targets.ts';
import { VIRTUAL_KEY } from './virtual.ts';

export interface PeftAdapter {
  readonly blueprint: Blueprint;
  /** By the keys that they would have on the bare checkpoint, which are those that Bedside saves. */
  readonly tensors: StoredTensors;
  /** The task's head, by the names that it has in Transformers. Empty if none was saved. */
  readonly head: StoredTensors;
}

/** The modules that PEFT saves whole with an adapter for sequences, tokens or answers. */
const HEAD_KEY =
  /^base_model\.(?:model\.)?((?:pre_classifier|classifier|score|qa_outputs|head|pooler)\..*)$/;
const HEAD_TENSOR = /^(?!.*\.lora_).*\.(weight|bias)$/;

export function matchPeft(config: Config, settings: PeftConfig, all: StoredTensors): PeftAdapter {
  // An adapter trained under a head has the body's name, such as "bert.", in its keys.
  const { prefix } = config.architecture;
  const body = Object.keys(all).some((key) => key.startsWith(PEFT_PREFIX + prefix)) ? prefix : '';
  const blueprint = blueprintOf(config, settings, body);
  const shapes = shapesOf(config, blueprint);
  const [tensors, head]: StoredTensors[] = [{}, {}];
  for (const [key, tensor] of Object.entries(all)) {
    const bare = key.replace(PEFT_PREFIX + body, PEFT_PREFIX);
    const headName = HEAD_TENSOR.test(bare) ? HEAD_KEY.exec(bare)?.[1] : undefined;
    if (!tensor.values.every(Number.isFinite))
      throw mismatchError(key, 'has values that are not numbers');
    if (headName) head[headName] = tensor;
    else if (!shapes.has(bare) || bare in tensors)
      throw mismatchError(key, 'has no place in the base model');
    else if (shapes.get(bare)?.join() === tensor.shape.join()) tensors[bare] = tensor;
    else throw mismatchError(key, 'is not of the size that the base model needs');
  }
  const missing = [...shapes.keys()].find((key) => !(key in tensors));
  if (missing) throw mismatchError(missing.replace(PEFT_PREFIX, PEFT_PREFIX + body), 'is missing');
  return { blueprint, tensors, head };
}

function mismatchError(key: string, problem: string): UserError {
  return new UserError(
    `The adapter's tensor "${key}" ${problem}; check the base model, or merge the adapter into it with PEFT.`,
  );
}

function blueprintOf(config: Config, settings: PeftConfig, body: string): Blueprint {
  if (!('target_modules' in settings)) {
    return { kind: PEFT_KINDS[settings.peft_type], promptLength: settings.num_virtual_tokens };
  }
  const { target_modules: wanted, exclude_modules: unwanted } = settings;
  const layers = [settings.layers_to_transform ?? []].flat();
  const isTarget = ({ name, layer }: LinearModule): boolean =>
    matches(wanted, body + name) &&
    !matches(unwanted ?? [], body + name) &&
    // PEFT takes a module that is listed in full, whatever its layer.
    (layers.length === 0 || layers.includes(layer) || [wanted].flat().includes(body + name));
  const targets = linearModules(config).filter(isTarget);
  if (targets.length === 0) {
    throw new UserError(
      `The adapter's target_modules name no layer of a ${config.architecture.title} block; check the base model.`,
    );
  }
  if (settings.peft_type === 'IA3') {
    const sideOf = ({ name }: LinearModule): 'inputs' | 'outputs' =>
      matches(settings.feedforward_modules, body + name, '') ? 'inputs' : 'outputs';
    return { kind: 'ia3', targets: targets.map((each) => ({ ...each, side: sideOf(each) })) };
  }
  const { r: rank, lora_alpha: alpha, lora_dropout: dropout, use_rslora: stabilised } = settings;
  // Rank-stabilised LoRA divides alpha by the root of the rank.
  return {
    kind: 'lora',
    targets,
    rank,
    dropout,
    alpha: stabilised ? alpha * Math.sqrt(rank) : alpha,
  };
}

/** As in PEFT, a list matches by suffix, and a string is a pattern for the whole name. */
function matches(wanted: string | readonly string[], name: string, boundary = '.'): boolean {
  if (typeof wanted !== 'string') {
    return wanted.some((suffix) => name === suffix || name.endsWith(boundary + suffix));
  }
  try {
    return wanted === 'all-linear' || new RegExp(`^(?:${wanted})$`).test(name);
  } catch {
    throw new UserError(
      'The adapter_config.json names modules by a pattern that Bedside cannot read; list them there by name.',
    );
  }
}

function shapesOf(config: Config, blueprint: Blueprint): Map<string, number[]> {
  if (blueprint.kind === 'lora') {
    return new Map(
      blueprint.targets.flatMap(({ name, inputs, outputs }) => {
        const [down, up] = loraKeys(name);
        return [
          [down, [blueprint.rank, inputs]],
          [up, [outputs, blueprint.rank]],
        ];
      }),
    );
  }
  if (blueprint.kind === 'ia3') {
    return new Map(blueprint.targets.map((module) => [ia3Key(module.name), ia3Shape(module)]));
  }
  const width =
    blueprint.kind === 'prefix' ? config.layers * 2 * config.keyWidth : config.wordWidth;
  return new Map([[VIRTUAL_KEY, [blueprint.promptLength, width]]]);
}
