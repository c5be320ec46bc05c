/** Builds the command line, the library and the kernel thread for Node. */
import { defineConfig } from 'vite';
import kernels from './scripts/kernels-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

export default defineConfig({
  plugins: [kernels(), tfjs()],
  publicDir: false,
  logLevel: 'warn',
  // Node takes longer to find their many small files than to run them, at every start.
  ssr: { noExternal: [/zod/, /hono/] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    // Files keep their names and are written over, so a running command survives a rebuild.
    emptyOutDir: false,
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
