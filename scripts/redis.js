/** Finds and runs a Redis or Valkey server of their own for the tests and benchmarks. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';

export const NO_REDIS =
  'The batch tests need redis-server or valkey-server; install one, as with "sudo apt-get install redis-server", or name it in REDIS_SERVER_PATH.';

const COMMANDS = ['redis-server', 'valkey-server', 'redis-server.exe'];

/** @returns {string | undefined} the executable; REDIS_SERVER_PATH overrides the search */
export function findRedis() {
  const { REDIS_SERVER_PATH, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) =>
    COMMANDS.map((name) => join(folder, name)),
  );
  return (REDIS_SERVER_PATH ? [REDIS_SERVER_PATH] : onPath).find((path) => existsSync(path));
}

/** @returns {Promise<number>} */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * On loopback. It saves nothing, so a restart loses all that it held.
 * @param {string} folder Its working folder.
 */
export async function startRedis(folder) {
  const command = findRedis();
  if (!command) throw new Error(NO_REDIS);
  const port = await freePort();
  const password = crypto.randomUUID();
  const settings = { port, bind: '127.0.0.1', save: '', dir: folder, requirepass: password };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  /** @type {import('node:child_process').ChildProcessWithoutNullStreams} */
  let child;
  /** @type {Promise<unknown>} */
  let closed;
  const server = {
    url: `redis://:${password}@127.0.0.1:${port}`,
    /** @returns {Promise<void>} */
    start() {
      child = spawn(command, args);
      closed = once(child, 'close');
      let log = '';
      return new Promise((resolve, reject) => {
        child.stdout.on('data', (text) => /ready to accept/i.test((log += text)) && resolve());
        closed.then(() => reject(new Error(`${command} did not start:\n${log}`)), reject);
      });
    },
    async kill() {
      child.kill('SIGKILL');
      await closed;
    },
  };
  await server.start();
  return server;
}
