import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import kernels from './scripts/kernels-plugin.ts';
import licences from './scripts/licences-plugin.ts';
import offline, { SERVICE_WORKER_PACKAGES, SITE_FOLDER } from './scripts/offline-plugin.ts';
import tfjs from './scripts/tfjs-plugin.ts';

const notices = licences(SERVICE_WORKER_PACKAGES);

export default defineConfig({
  base: './',
  plugins: [svelte(), offline(), notices.main],
  worker: { format: 'es', plugins: () => [kernels(), tfjs(), notices.worker] },
  build: {
    outDir: SITE_FOLDER,
    target: 'es2023',
    // The security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
  },
});
