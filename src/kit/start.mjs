// Checks this kit's files, and serves them to the browser on this computer: node start.mjs [PORT]
import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';

const { headers, types } = /* settings */ {};
const port = Number(process.argv[2] ?? 4750);

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const changed = (path) => refuse(`${path} is missing or has been changed; copy the kit again.`);
const inKit = (path) => new URL(path, import.meta.url);

function readChecksums() {
  try {
    const lines = readFileSync(inKit('SHA256SUMS'), 'utf8').trim().split(/\r?\n/);
    return new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  } catch {
    return changed('SHA256SUMS');
  }
}

if (!Number.isInteger(port) || port < 1 || port > 65535) refuse('Give a port from 1 to 65535.');
const files = readChecksums();
for (const [path, checksum] of files) {
  const hash = createHash('sha256');
  await pipeline(createReadStream(inKit(path)), hash).catch(() => changed(path));
  if (hash.digest('hex') !== checksum) changed(path);
}

const server = createServer((request, response) => {
  const path = request.url.slice(1).split('?')[0] || 'index.html';
  // Another site can point its own name at this address, but cannot forge this header.
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host);
  if (!isLocal || !files.has(path)) return response.writeHead(isLocal ? 404 : 403, headers).end();
  response.writeHead(200, { ...headers, 'Content-Type': types[extname(path)] ?? 'text/plain' });
  pipeline(createReadStream(inKit(path)), response).catch(() => response.destroy());
});
server.on('error', ({ code }) => {
  refuse(`Port ${port} cannot be used (${code}); free it, or give another: node start.mjs PORT`);
});
server.listen(port, '127.0.0.1', () => {
  console.log(`This kit is at http://127.0.0.1:${port}/ (press Ctrl-C to stop it)`);
});
