/** Who may call the server: the token, and the names that it answers to. */
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { UserError } from '../../../errors.ts';
import { explainingRefusal, readTextIfPresent } from '../../files.ts';
import { isLoopback } from '../guard.ts';
import { TOKEN_VARIABLE, type ServeOptions } from './options.ts';

export interface Access {
  readonly token?: string;
  readonly isOwnHost: (host: string) => boolean;
}

/** RFC 6750's form. */
const TOKEN = /^[\w.~+/-]{16,}=*$/;

export async function accessFor({ host, allowHost, tokenFile }: ServeOptions): Promise<Access> {
  const token = await readToken(tokenFile);
  const isLocal = isLoopback(host);
  if (token === undefined && (!isLocal || allowHost.length > 0)) {
    throw new UserError(
      `${isLocal ? '--allow-host' : `--host ${host}`} lets other computers in, so it needs a token; set ${TOKEN_VARIABLE}, or give --token-file.`,
    );
  }
  const malformed = allowHost.find((name) => !/^[\w.-]+$/.test(name));
  if (malformed) {
    throw new UserError(
      `Give --allow-host a bare name, such as nlp.example.org, not ${malformed}.`,
    );
  }
  const names = [...allowHost, ...(isLocal ? [] : [host, hostname()])];
  const known = new Set(names.map((name) => name.toLowerCase()));
  // Only a name can be pointed at this computer by someone else, so any address will do.
  const isAddress = (name: string): boolean => isIP(name.replace(/^\[|\]$/g, '')) > 0;
  return {
    token,
    isOwnHost: (name) => isLoopback(name) || known.has(name) || (!isLocal && isAddress(name)),
  };
}

async function readToken(file: string | undefined): Promise<string | undefined> {
  const text =
    file === undefined
      ? process.env[TOKEN_VARIABLE]
      : await explainingRefusal('read', file, () => readTextIfPresent(file));
  if (text === undefined) {
    if (file === undefined) return undefined;
    throw new UserError(`There is no file ${file}; give --token-file one that holds the token.`);
  }
  if (TOKEN.test(text.trim())) return text.trim();
  throw new UserError(
    `The token in ${file ?? TOKEN_VARIABLE} must be at least 16 letters, digits or any of -._~+/; make one with "openssl rand -hex 32".`,
  );
}
