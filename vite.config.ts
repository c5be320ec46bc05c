import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import kernels from './scripts/kernels-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [svelte()],
  worker: { format: 'es', plugins: () => [kernels(), tfjs()] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    // The security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
  },
});
