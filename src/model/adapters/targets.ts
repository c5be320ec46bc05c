/** Which of a checkpoint's modules an adapter attaches to, and what PEFT calls them. */
import type { Projection } from '../architectures.ts';
import type { Config } from '../config.ts';
import { linearModules, type LinearModule } from '../modules.ts';

/** What PEFT puts before a module's name in its keys. */
export const PEFT_PREFIX = 'base_model.model.';

/**
 * By block, then in the order of `roles`. A run's stored state holds their values in this order.
 * @param layers How many blocks, counted from the top.
 */
export function chooseTargets(
  config: Config,
  roles: readonly Projection[],
  layers = config.layers,
): LinearModule[] {
  const place = ({ projections }: LinearModule): number =>
    roles.findIndex((role) => projections.includes(role));
  return linearModules(config)
    .filter((module) => module.layer >= config.layers - layers && place(module) >= 0)
    .sort((a, b) => a.layer - b.layer || place(a) - place(b));
}

export function lowestOf(targets: readonly { layer: number }[]): number {
  return Math.min(...targets.map(({ layer }) => layer));
}

/** The part of adapter_config.json that names the modules. */
export function peftTargets(targets: readonly LinearModule[]): Record<string, unknown> {
  return {
    target_modules: targets.map(({ name }) => name),
    fan_in_fan_out: targets.some(({ transposed }) => transposed),
  };
}
