/**
 * The parts of TensorFlow.js that Bedside uses. In the builds and for the type checkers,
 * `@tensorflow/tfjs` stands for this file, so a call to anything else is a type error. That includes
 * a tensor's chained methods: write `tf.reshape(x, shape)`, not `x.reshape(shape)`.
 */
import '@tensorflow/tfjs-core/dist/register_all_gradients.js';
export * from '@tensorflow/tfjs-core';
export { MathBackendCPU } from '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-backend-cpu';
