/** Writes a folder that runs the GPU rows on a server that has nothing but Node. */
import { cp, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { RUNTIME } from '../gpu/runtime.ts';
import { installJavaScriptPeers } from './install.ts';
import { BENCH, ROOT } from './paths.ts';
import { say } from './row.ts';

export async function bundleGpuRows(): Promise<void> {
  await installJavaScriptPeers();
  const folder = join(BENCH, 'dist', 'gpu');
  const peers = join(BENCH, 'node_modules');
  const alias = {
    '@huggingface/transformers': join(peers, '@huggingface/transformers/dist/transformers.web.js'),
    'onnxruntime-web/webgpu': join(peers, 'onnxruntime-web/dist/ort.webgpu.min.mjs'),
    // The package does not export its own files.
    'onnxruntime-web/lib': join(peers, 'onnxruntime-web/lib'),
  };
  await build({
    configFile: join(BENCH, 'vite.config.ts'),
    resolve: { alias },
    ssr: { noExternal: true, external: ['webgpu'] },
    build: {
      ssr: 'gpu/main.ts',
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: 'gpu.js', codeSplitting: false } },
    },
  });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }\n');
  for (const file of [`${RUNTIME}.mjs`, `${RUNTIME}.wasm`]) {
    await cp(join(peers, 'onnxruntime-web/dist', file), join(folder, file));
  }
  await cp(join(ROOT, 'node_modules/webgpu'), join(folder, 'node_modules/webgpu'), {
    recursive: true,
    filter: (path) => !/^(darwin|win32)-|^linux-(?!x64)/.test(basename(path)),
  });
  say(`Copy ${folder} to a Linux x64 server, and run "node gpu.js" in it.`);
}
