/**
 * In a build, `@tensorflow/tfjs` stands for only the parts that Bedside uses. The whole package
 * also registers WebGL, layers and the model converter, which every cold start would pay for.
 */
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const PARTS = normalizePath(fileURLToPath(new URL('../src/tensor/tfjs.ts', import.meta.url)));

export default function tfjs(): Plugin {
  return {
    name: 'bedside-tfjs',
    enforce: 'pre',
    apply: 'build',
    // For Node too, these come from their modules rather than from their prebuilt wholes.
    config: () => ({ ssr: { noExternal: [/^@tensorflow\//, 'seedrandom', 'long'] } }),
    resolveId: (id) => (id === '@tensorflow/tfjs' ? PARTS : undefined),
  };
}
