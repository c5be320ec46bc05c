/**
 * In a build, `@tensorflow/tfjs` stands for only the parts that Bedside uses. The whole package
 * also registers WebGL, layers and the model converter, which every cold start would pay for.
 */
import type { Plugin } from 'vite';

const ID = '\0tfjs';

const SOURCE = `
import '@tensorflow/tfjs-core/dist/register_all_gradients.js';
export * from '@tensorflow/tfjs-core';
export { MathBackendCPU } from '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-backend-cpu';
`;

export default function tfjs(): Plugin {
  return {
    name: 'bedside-tfjs',
    enforce: 'pre',
    apply: 'build',
    // For Node too, these come from their modules rather than from their prebuilt wholes.
    config: () => ({ ssr: { noExternal: [/^@tensorflow\//, 'seedrandom', 'long'] } }),
    resolveId: (id) => (id === '@tensorflow/tfjs' ? ID : undefined),
    load: (id) => (id === ID ? SOURCE : undefined),
  };
}
