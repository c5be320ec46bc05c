/** The bundled benchmarks look for their kernel threads in this package, and find the built one. */
import '../dist/node/kernel-thread.js';
