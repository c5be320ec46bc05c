import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { CHROMIUM_ARGS, findChromium, swiftShaderEnv } from './scripts/chromium.js';
import kernels from './scripts/kernels-plugin.ts';
import { QUICK_COMPILING } from './src/tensor/testing/dawn.ts';

const chromium = findChromium();
/** Gives Dawn a software adapter, so that the WGSL kernels run without a graphics card. */
const env = chromium ? swiftShaderEnv(chromium) : {};

function testHost(platform: 'node' | 'browser'): { alias: Record<string, string> } {
  const file = new URL(`src/tensor/testing/${platform}-host.ts`, import.meta.url);
  return { alias: { '#test-host': fileURLToPath(file) } };
}

/** These train real models on every core, so each runs alone, after the other Hub checks. */
const TRAINING = 'src/tasks/*.hub.test.ts';
const HUB = { env, testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  plugins: [kernels()],
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        resolve: testHost('node'),
        test: {
          name: 'node',
          include: ['src/**/*.test.ts'],
          exclude: ['**/*.{hub,browser}.test.ts'],
          // Loading TensorFlow.js for each file took a fifth of the run.
          isolate: false,
          env,
        },
      },
      {
        extends: true,
        resolve: testHost('node'),
        test: { ...HUB, name: 'hub', include: ['src/**/*.hub.test.ts'], exclude: [TRAINING] },
      },
      {
        extends: true,
        resolve: testHost('node'),
        test: { ...HUB, name: 'hub-training', include: [TRAINING], fileParallelism: false },
      },
      {
        extends: true,
        resolve: testHost('browser'),
        optimizeDeps: {
          include: [
            '@tensorflow/tfjs',
            '@tensorflow/tfjs-backend-webgpu',
            'fast-check',
            'idb',
            'zod',
          ],
        },
        server: {
          headers: {
            'Cross-Origin-Opener-Policy': 'same-origin',
            'Cross-Origin-Embedder-Policy': 'require-corp',
          },
        },
        test: {
          name: 'browser',
          include: ['src/tensor/**/*.test.ts', 'src/**/*.browser.test.ts'],
          exclude: ['**/*.node.test.ts', '**/*.hub.test.ts'],
          browser: {
            enabled: true,
            // Set here, the one page runs beside the Node tests rather than after them.
            fileParallelism: false,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: {
                executablePath: chromium,
                args: [...CHROMIUM_ARGS, `--${QUICK_COMPILING}`],
              },
            }),
          },
        },
      },
    ],
  },
});
