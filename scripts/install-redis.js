/** Gets the tests a Redis server where it can. Without one, the batch tests fail and the rest run. */
import { tryEach } from './bootstrap.js';
import { findRedis, NO_REDIS } from './redis.js';

const AS_ROOT = [
  'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends redis-server',
  'dnf install -y valkey || dnf install -y redis',
];
const INSTALLS =
  process.platform === 'darwin' ? ['brew install valkey'] : process.getuid?.() === 0 ? AS_ROOT : [];

if (!findRedis() && !process.env.REDIS_SERVER_PATH) await tryEach(INSTALLS);
if (!findRedis()) console.error(NO_REDIS);
