/** PEFT's adapter_config.json. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { UserError } from '../../errors.ts';

const names = z.union([z.string(), z.array(z.string())]);
const targeting = {
  target_modules: names,
  exclude_modules: names.nullish(),
  layers_to_transform: z.union([z.int(), z.array(z.int())]).nullish(),
};
const virtual = {
  num_virtual_tokens: z.int().min(1).max(256),
  num_transformer_submodules: z.literal(1).nullish(),
};
const common = z.object({
  base_model_name_or_path: z.string().nullish(),
  task_type: z.string().nullish(),
});

const schema = z.discriminatedUnion('peft_type', [
  common.extend({
    peft_type: z.literal('LORA'),
    ...targeting,
    r: z.int().min(1).max(256).default(8),
    lora_alpha: z.number().positive().default(8),
    lora_dropout: z.number().min(0).max(0.9).default(0),
    use_rslora: z.boolean().nullish(),
    bias: z.literal('none').nullish(),
    // The other ways to start, such as PiSSA, also change the base model.
    init_lora_weights: z.literal([true, false, 'gaussian', 'eva', 'orthogonal']).nullish(),
  }),
  common.extend({ peft_type: z.literal('IA3'), ...targeting, feedforward_modules: names }),
  common.extend({
    peft_type: z.literal(['PROMPT_TUNING', 'P_TUNING', 'PREFIX_TUNING']),
    ...virtual,
  }),
]);

export type PeftConfig = z.output<typeof schema>;

/** The method that trains each type. */
export const PEFT_KINDS = {
  LORA: 'lora',
  IA3: 'ia3',
  PROMPT_TUNING: 'prompt',
  P_TUNING: 'p-tuning',
  PREFIX_TUNING: 'prefix',
} as const;

/** Settings that bear only on training, or that the tensors' keys and shapes are checked for. */
const HARMLESS = new Set(
  `auto_mapping encoder_dropout encoder_hidden_size encoder_num_layers
  encoder_reparameterization_type eva_config fan_in_fan_out inference_mode init_ia3_weights
  layers_pattern megatron_core modules_to_save num_attention_heads num_layers peft_version
  prefix_projection prompt_tuning_init prompt_tuning_init_text qalora_group_size runtime_config
  token_dim tokenizer_kwargs tokenizer_name_or_path revision`.split(/\s+/),
);

/** Any setting that is switched on and not understood is refused, so a newer PEFT's are too. */
export function readPeftConfig(json: unknown): PeftConfig {
  const settings = z.record(z.string(), z.unknown()).safeParse(json).data;
  if (!settings) throw new UserError('The adapter_config.json is damaged; copy the adapter again.');
  const { data, error } = schema.safeParse(settings);
  const key = error
    ? String(error.issues[0].path[0])
    : Object.keys(settings).find(
        (own) => !(own in data) && !HARMLESS.has(own) && isOn(settings[own]),
      );
  if (data && key === undefined) return data;
  const remedy =
    key === 'peft_type'
      ? `choose an adapter of type ${Object.keys(PEFT_KINDS).join(', ')}`
      : 'merge the adapter into its base model with PEFT, and use that as the base model';
  throw new UserError(`The adapter_config.json has a missing or unsupported "${key}"; ${remedy}.`);
}

function isOn(value: unknown): boolean {
  return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value);
}
