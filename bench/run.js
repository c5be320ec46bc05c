/** `npm run bench`: bundles the harness, which is TypeScript, and starts it. */
import { fileURLToPath } from 'node:url';
import { installIfNeeded } from '../scripts/bootstrap.js';

await installIfNeeded();
const { build } = await import('vite');
await build({
  root: fileURLToPath(new URL('.', import.meta.url)),
  configFile: false,
  logLevel: 'error',
  build: { ssr: 'main.ts', target: 'node20', outDir: 'dist/harness', emptyOutDir: false },
});
await import(new URL('dist/harness/main.js', import.meta.url).href);
