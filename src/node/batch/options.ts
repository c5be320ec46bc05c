import { z } from 'zod';
import { TABLE_FORMATS } from '../../data/write-table.ts';

export const REDIS_VARIABLE = 'BEDSIDE_REDIS';

export const redisOptions = z.object({
  redis: z
    .string()
    .min(1)
    .optional()
    .meta({
      format: 'url',
      description: `A redis:// or rediss:// address, or a socket's path. Or set ${REDIS_VARIABLE}, which keeps a password off the command line.`,
    }),
});

export const submitOptions = z.object({
  format: z.enum(TABLE_FORMATS).default('jsonl').meta({ description: 'Of the results.' }),
  shardNotes: z.int().min(1).default(1000).meta({
    description: 'The most notes in a shard. One also ends at 2 million characters.',
  }),
});

export const workOptions = z.object({
  lease: z.number().min(0.5).max(86_400).default(30).meta({
    description: "Seconds of silence after which a worker's shard goes to another.",
  }),
});
