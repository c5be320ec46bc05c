/** Makes the built site installable: its manifest, and the service worker with its list of files. */
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { APP_FILES, SERVICE_WORKER, type OfflineFile } from '../src/kit/marks.ts';

export const SITE_FOLDER = 'dist/app';
export const SERVICE_WORKER_PACKAGES = ['core', 'precaching', 'routing', 'strategies'].map(
  (part) => `workbox-${part}`,
);

/** With this, a sign-in page or a half-copied release is never kept in place of the app. */
function integrity(file: string): string {
  const hash = createHash('sha256').update(readFileSync(`${SITE_FOLDER}/${file}`));
  return `sha256-${hash.digest('base64')}`;
}

/** Writes the list from which a kit is made, and gives the two files that only that needs. */
function listForKits(files: readonly OfflineFile[]): OfflineFile[] {
  const list = JSON.stringify([...files, { url: 'manifest.json', revision: null }]);
  writeFileSync(`${SITE_FOLDER}/${APP_FILES}`, list);
  const hash = createHash('sha256').update(list).update(readFileSync('workers/service-worker.ts'));
  const revision = hash.digest('hex');
  return [
    { url: APP_FILES, revision, integrity: integrity(APP_FILES) },
    { url: SERVICE_WORKER, revision },
  ];
}

export default function offline(): Plugin[] {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'workers',
    filename: 'service-worker.ts',
    injectRegister: false,
    // IIS sends no file whose extension it does not know, and intranets often need a sign-in.
    manifestFilename: 'manifest.json',
    useCredentials: true,
    includeManifestIcons: false,
    manifest: {
      name: 'Bedside',
      short_name: 'Bedside',
      description: 'Label clinical notes and train a language model, all on this computer.',
      theme_color: '#0b6b76',
      background_color: '#f4f6f7',
      icons: [
        { src: 'icons/icon-192.png', sizes: '192x192', type: 'image/png' },
        { src: 'icons/icon-512.png', sizes: '512x512', type: 'image/png' },
        { src: 'icons/maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
    },
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*'],
      // The plugin lists the manifest itself.
      globIgnores: ['manifest.json'],
      maximumFileSizeToCacheInBytes: 20 * 2 ** 20,
      manifestTransforms: [
        (found) => {
          const files = found.map((file) => ({ ...file, integrity: integrity(file.url) }));
          const forKits = listForKits(files).map((file) => ({ ...file, size: 0 }));
          return { manifest: [...files, ...forKits] };
        },
      ],
    },
  });
}
