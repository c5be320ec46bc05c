import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import kernels from './scripts/kernels-plugin.ts';
import offline, { SITE_FOLDER } from './scripts/offline-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [svelte(), offline()],
  worker: { format: 'es', plugins: () => [kernels(), tfjs()] },
  build: {
    outDir: SITE_FOLDER,
    target: 'es2023',
    // The security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
  },
});
