/** The GPU rows' headings, which the benchmark and the bundled script share. */
export const GPU_TRAINING = {
  name: 'webgpu-training',
  unit: 'tokens/s',
  peerName: 'stock TensorFlow.js ops',
  target: 5,
} as const;

export const GPU_INFERENCE = {
  name: 'webgpu-inference',
  unit: 'tokens/s',
  peerName: 'Transformers.js, WebGPU',
  target: 2,
} as const;
