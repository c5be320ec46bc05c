import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const SITE = fromRoot('dist/app');
const COMMAND = fromRoot('bin/bedside.js');

export async function listen(listener?: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const stop = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { port, url: `http://127.0.0.1:${port}`, stop };
}

export const unreachableHub: RequestListener = ({ socket }) => socket.destroy();

export const startApp = (env: NodeJS.ProcessEnv) => startServer(env, 'app');

/** Runs `bedside app` or `bedside serve` on a free port. */
export async function startServer(env: NodeJS.ProcessEnv, ...args: string[]) {
  const { port, url, stop: free } = await listen();
  await free();
  const child = spawn(process.execPath, [COMMAND, ...args, '--port', String(port)], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await new Promise((resolve, reject) => {
    child.stdout.once('data', resolve);
    child.once('exit', (code) => reject(new Error(`bedside ${args[0]} exited with ${code}.`)));
  });
  return { url, stop: () => child.kill() };
}

export async function runCommand(env: NodeJS.ProcessEnv, ...args: string[]) {
  return (await promisify(execFile)(process.execPath, [COMMAND, ...args], { env })).stdout;
}
