/** Builds a worker for the browser, with the app's own settings. The harness names the entry. */
import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig } from 'vite';
import kernels from '../scripts/kernels-plugin.ts';
import tfjs from '../scripts/tfjs-plugin.ts';
import app from '../vite.config.ts';

export default defineConfig(
  mergeConfig(
    { ...app, plugins: [kernels(), tfjs()] },
    {
      root: fileURLToPath(new URL('.', import.meta.url)),
      logLevel: 'error',
      build: { emptyOutDir: false, modulePreload: false },
    },
  ),
);
