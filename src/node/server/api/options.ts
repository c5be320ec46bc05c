import { z } from 'zod';
import { LOOPBACK } from '../guard.ts';

export const TOKEN_VARIABLE = 'BEDSIDE_TOKEN';

/** Binary, so that 16 MB by either count is let in. */
export const MEGABYTE = 2 ** 20;
export const MAX_REQUEST_MB = 16;
/** In a request, and of notes in a history. It bounds the answer to a request of tiny texts. */
export const MAX_DOCUMENTS = 10_000;

export const serveOptions = z.object({
  port: z.int().min(0).max(65535).default(4748).meta({
    description: 'The port to listen on. 0 takes any that is free.',
  }),
  host: z.string().min(1).default(LOOPBACK).meta({
    description: 'The address to listen on. Any but loopback needs a token.',
  }),
  allowHost: z.array(z.string().min(1)).default([]).meta({
    format: 'text',
    description: "A name by which clients reach the server, such as a proxy's. It needs a token.",
  }),
  tokenFile: z
    .string()
    .min(1)
    .optional()
    .meta({
      format: 'file',
      description: `Holds the token that clients must send. Or set ${TOKEN_VARIABLE}.`,
    }),
  queue: z.int().min(1).default(256).meta({
    description: 'The most requests to hold at once. One more is answered with 429.',
  }),
  queueMb: z.int().min(MAX_REQUEST_MB).default(64).meta({
    description: 'The most megabytes of requests to hold at once.',
  }),
  batchCharacters: z.int().min(1).default(32_000).meta({
    description: 'The most text in one turn on the device. Less answers short requests sooner.',
  }),
  grace: z.number().min(0).max(86_400).default(25).meta({
    description: 'Seconds that requests under way are given to finish, once the server is stopped.',
  }),
});

export type ServeOptions = z.output<typeof serveOptions>;
