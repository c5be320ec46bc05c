/** Import this before any schema: zod otherwise tries `new Function`, which the policy forbids. */
import { z } from 'zod';

z.config({ jitless: true });
