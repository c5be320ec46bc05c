import { buildIfNeeded, installIfNeeded } from './bootstrap.js';

// As npm's prepare step, this is the last part of an install.
if (process.env.npm_lifecycle_event !== 'prepare') await installIfNeeded();
await buildIfNeeded();
