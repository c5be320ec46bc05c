/** Builds the library for browsers. It imports no package, so it runs with or without a bundler. */
import { fileURLToPath } from 'node:url';
import { defineConfig, normalizePath, type Plugin } from 'vite';
import kernels from './scripts/kernels-plugin.ts';
import licences from './scripts/licences-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

const NO_DOCUMENTS = normalizePath(
  fileURLToPath(new URL('src/browser/no-documents.ts', import.meta.url)),
);

const withoutDocuments: Plugin = {
  name: 'bedside-no-documents',
  enforce: 'pre',
  resolveId: (id, importer) =>
    importer?.endsWith('/note-text.ts') && /^\.\/(pdf|word)\.ts$/.test(id)
      ? NO_DOCUMENTS
      : undefined,
};

const notices = licences();

export default defineConfig({
  plugins: [notices.main],
  publicDir: false,
  logLevel: 'warn',
  define: { 'process.env.NODE_ENV': '"production"' },
  // A worker that starts from text has no address from which to import more.
  worker: { format: 'iife', plugins: () => [kernels(), tfjs(), withoutDocuments, notices.worker] },
  build: {
    target: 'es2023',
    outDir: 'dist/browser',
    lib: { entry: 'src/browser/index.ts', formats: ['es'], fileName: 'index' },
    reportCompressedSize: false,
  },
});
