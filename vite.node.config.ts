/** Builds the command line, the library and the kernel thread for Node. */
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import kernels from './scripts/kernels-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

export default defineConfig({
  plugins: [kernels(), tfjs()],
  publicDir: false,
  logLevel: 'warn',
  // An install has no devDependencies, so the build holds those that it uses. It holds zod too,
  // since Node takes longer to find its many small files than to run them, at every start.
  ssr: { noExternal: [...Object.keys(manifest.devDependencies), /zod/] },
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
