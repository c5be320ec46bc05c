#!/usr/bin/env node
import { existsSync } from 'node:fs';

const entry = new URL('../dist/node/cli.js', import.meta.url);
if (existsSync(entry)) {
  await import(entry.href);
} else {
  console.error('Bedside has not been built; run "npm run build" in its folder.');
  process.exitCode = 2;
}
