/** Folds an adapter into the weights of its base model. */
import { UserError } from '../../errors.ts';
import { ia3Key, type ScaledModule } from '../../model/adapters/ia3.ts';
import { loraKeys } from '../../model/adapters/lora.ts';
import type { PeftAdapter } from '../../model/adapters/peft.ts';
import type { LinearModule } from '../../model/modules.ts';
import type { Originals } from '../../model/originals.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import type { StoredTensor } from '../../model/tensor-file.ts';

/** The tensors that change, by the checkpoint's names. */
export async function mergedTensors(
  originals: Originals,
  { blueprint, tensors }: PeftAdapter,
): Promise<StoredTensors> {
  const merged: StoredTensors = {};
  if (blueprint.kind === 'lora') {
    const { rank, alpha } = blueprint;
    for (const module of blueprint.targets) {
      const [down, up] = loraKeys(module.name).map((key) => tensors[key].values);
      merged[`${module.name}.weight`] = await changed(originals, module, (value, output, input) => {
        let update = 0;
        for (let i = 0; i < rank; i++)
          update += up[output * rank + i] * down[i * module.inputs + input];
        return value + (alpha / rank) * update;
      });
    }
  } else if (blueprint.kind === 'ia3') {
    for (const module of blueprint.targets) {
      Object.assign(merged, await scaled(originals, module, tensors[ia3Key(module.name)].values));
    }
  } else {
    throw new UserError(
      `The ${blueprint.kind} method adds tokens, which cannot be merged into weights; export it as peft.`,
    );
  }
  return merged;
}

async function scaled(
  originals: Originals,
  module: ScaledModule,
  scales: Float32Array,
): Promise<StoredTensors> {
  const { name, side, outputs } = module;
  const weight = await changed(
    originals,
    module,
    (value, output, input) => value * scales[side === 'inputs' ? input : output],
  );
  const tensors = { [`${name}.weight`]: weight };
  if (side === 'inputs' || !originals.has(`${name}.bias`)) return tensors;
  const { shape, values } = await originals.read(`${name}.bias`, [outputs]);
  return {
    ...tensors,
    [`${name}.bias`]: { shape, values: values.map((own, i) => own * scales[i]) },
  };
}

/** A module's weight, whichever way round it is stored, with each value passed through `change`. */
async function changed(
  originals: Originals,
  { name, inputs, outputs, transposed }: LinearModule,
  change: (value: number, output: number, input: number) => number,
): Promise<StoredTensor> {
  const [rows, columns] = transposed ? [inputs, outputs] : [outputs, inputs];
  const { shape, values } = await originals.read(`${name}.weight`, [rows, columns]);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      values[i] = transposed ? change(values[i], column, row) : change(values[i], row, column);
    }
  }
  return { shape, values };
}
