import { expect, test } from 'vitest';
import { readConfig } from './config.ts';
import expected from './fixtures/expected.json';
import gpt2 from './fixtures/tiny-gpt2/config.json';
import newLlama from './fixtures/tiny-llama/config.json';
import longformer from './fixtures/tiny-longformer/config.json';
import mobilebert from './fixtures/tiny-mobilebert/config.json';
import modernbert from './fixtures/tiny-modernbert/config.json';
import mpnet from './fixtures/tiny-mpnet/config.json';
import roberta from './fixtures/tiny-roberta/config.json';

const llama = { ...newLlama, rope_parameters: undefined };
const configOf = (base: object, changes = {}) =>
  readConfig(JSON.stringify({ ...base, ...changes }), 'model');

test.each(expected.ropes)(
  "$settings gives Transformers' frequencies",
  ({ settings, frequencies }) => {
    const { attention } = configOf(llama, { ...settings, head_dim: 16 });
    const ratios = frequencies.map((frequency, i) => attention![0].rotary![i] / frequency);
    for (const ratio of ratios) expect(ratio).toBeCloseTo(1, 5);
  },
);

test("ModernBERT's older spelling gives the same layers", () => {
  const older = {
    ...modernbert,
    layer_types: undefined,
    rope_parameters: undefined,
    global_attn_every_n_layers: 2,
    global_rope_theta: 400,
    local_rope_theta: 20,
  };
  const newer = configOf(modernbert, { global_attn_every_n_layers: undefined });
  expect(configOf(older).attention).toEqual(newer.attention);
  const [full, sliding] = configOf(older, { local_rope_theta: null }).attention!;
  expect(sliding).toEqual({ rotary: full.rotary, window: 3 });
});

test("what Llama's oldest files leave out has Transformers' default", () => {
  const config = configOf(llama, { head_dim: null, num_key_value_heads: undefined });
  expect(config).toMatchObject({ headSize: 6, keyHeads: 4, keyWidth: 24 });
});

test('a very long context is read in windows of 8,192 tokens', () => {
  expect(configOf(llama, { max_position_embeddings: 131_072 }).positions).toBe(8192);
});

test.each([
  [{ model_type: 'xlm-roberta' }, roberta, 'choose a BERT, DistilBERT, RoBERTa, Megatron-BERT,'],
  [{ pad_token_id: 'none' }, roberta, 'unsupported "pad_token_id"; choose a standard RoBERTa'],
  [{ pad_token_id: 95 }, roberta, 'unsupported "max_position_embeddings"'],
  [{ rope_scaling: { type: 'yarn', factor: 4 } }, llama, 'asks for the rope scaling "yarn"'],
  [{ rope_parameters: { rope_type: 'longrope' } }, llama, 'asks for the rope scaling "longrope"'],
  [{ rope_parameters: { full_attention: { rope_type: 'yarn' } } }, modernbert, 'scaling "yarn"'],
  [{ rope_parameters: { partial_rotary_factor: 0.5 } }, llama, 'unsupported "rope_parameters"'],
  [{ rope_scaling: { rope_type: 'llama3', factor: 8 } }, llama, 'unsupported "rope_scaling"'],
])('a config with %j is refused', (changes, base, message) => {
  expect(() => configOf(base, changes)).toThrow(message);
});

test.each([
  ['num_hidden_layers', 1e9, roberta],
  ['relative_attention_num_buckets', 64, mpnet],
  ['scale_attn_weights', false, gpt2],
  ['scale_attn_by_inverse_layer_idx', true, gpt2],
  ['add_cross_attention', true, gpt2],
  ['activation_function', 'quick_gelu', gpt2],
  ['is_causal', false, llama],
  ['num_key_value_heads', 3, llama],
  ['head_dim', 7, llama],
  ['partial_rotary_factor', 0.5, llama],
  ['num_attention_heads', 8, modernbert],
  ['layer_types', ['full_attention'], modernbert],
  ['attention_window', 5, longformer],
  ['attention_window', [4], longformer],
  ['trigram_input', false, mobilebert],
  ['use_bottleneck', false, mobilebert],
  ['use_bottleneck_attention', true, mobilebert],
  ['key_query_shared_bottleneck', false, mobilebert],
  ['normalization_type', 'layer_norm', mobilebert],
])('%s: %j is refused by name', (key, value, base) => {
  expect(() => configOf(base, { [key]: value })).toThrow(`unsupported "${key}"`);
});
