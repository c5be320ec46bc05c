/** Builds the precision benchmark, on kernels that round to 8 bits whatever the CPU. */
import { defineConfig } from 'vite';
import kernels from '../../scripts/kernels-plugin.ts';
import tfjs from '../../scripts/tfjs-plugin.ts';
import bench from '../vite.config.ts';

export default defineConfig({
  ...bench,
  plugins: [kernels({ roundToBytes: true }), tfjs()],
  build: { emptyOutDir: true },
});
