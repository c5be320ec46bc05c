/** Builds the command line, the library and the kernel thread for Node. */
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import kernels from './scripts/kernels-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

const INSTALLED = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
/** Installed only for their types, since Node takes longer to find their files than to run them. */
const HELD = ['@tensorflow/tfjs-core', 'zod'];

export default defineConfig({
  plugins: [kernels(), tfjs()],
  publicDir: false,
  logLevel: 'warn',
  // The build holds all else, with the packages that those depend on. TensorFlow.js names
  // node-fetch, but loads it only where Node has no fetch.
  ssr: {
    noExternal: true,
    external: [...INSTALLED.filter((name) => !HELD.includes(name)), 'node-fetch'],
  },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    // Files keep their names and are written over, so a running command survives a rebuild.
    emptyOutDir: false,
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: {
        cli: 'src/node/cli/main.ts',
        index: 'src/node/index.ts',
        'kernel-thread': 'src/node/kernel-thread.ts',
      },
      output: { chunkFileNames: 'chunks/[name].js', minifyInternalExports: false },
    },
  },
});
