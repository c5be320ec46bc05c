/** The bodies of requests and answers. They check the one, and describe both. */
import { z } from '@hono/zod-openapi';
import { TASK_NAMES } from '../../../tasks/descriptions.ts';
import { MAX_DOCUMENTS } from './options.ts';

/** Measured before its items are checked, which could otherwise gather millions of complaints. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const measured = (value: unknown, context: z.RefinementCtx): unknown => {
    if (Array.isArray(value) && value.length > MAX_DOCUMENTS) {
      context.addIssue({
        code: 'too_big',
        origin: 'array',
        maximum: MAX_DOCUMENTS,
        continue: false,
      });
    }
    return value;
  };
  return z.preprocess(measured, z.array(item).max(MAX_DOCUMENTS));
}

const id = z
  .union([z.string(), z.int()], 'expected a string, or a whole number of up to 15 digits')
  .nullish()
  .meta({ description: 'Comes back as a string. The default is its place in the list, from 1.' });

const date = z
  .union([z.iso.date(), z.iso.datetime({ offset: true, local: true })], 'expected an ISO 8601 date')
  .nullish()
  .meta({ description: 'ISO 8601, as in 2024-03-09.' });

const note = z.object({ id, date, text: z.string() }).meta({ id: 'Note' });

const annotations = (description: string): z.ZodType =>
  listOf(z.unknown()).nullish().meta({ description });

export const documentSchema = z
  .looseObject({
    id,
    text: z.string().optional().meta({ description: 'The note. Give this or notes.' }),
    notes: listOf(note).optional().meta({
      description:
        "For triage: a patient's notes. If all are dated they may be in any order, and otherwise go newest first.",
    }),
    questions: annotations('For qa: a list of {id, text}. A field named question asks just one.'),
    spans: annotations('For a model that is given its spans: a list of {start, end, label}.'),
    metadata: z.record(z.string(), z.string()).nullish().meta({ description: 'Other columns.' }),
  })
  .meta({
    id: 'Document',
    description:
      'As a line that "bedside convert" writes. Any other string is read as a column of a table would be.',
  });

export const requestSchema = z
  .strictObject({
    documents: listOf(documentSchema),
    evidence: z.boolean().default(false).meta({
      description: 'Add the words that drove each answer, if the model has evidence.',
    }),
  })
  .meta({ id: 'Request' });

export const answerSchema = z
  .object({
    results: z.array(z.looseObject({ id: z.string() })).meta({
      description:
        'The lines that "bedside predict" prints, in order: one for each document or, from qa, each question. Offsets count code points from 0, end exclusive.',
    }),
    warnings: z.array(z.string()).optional().meta({
      description: "Of anything that was mended in the request's spans or questions.",
    }),
  })
  .meta({ id: 'Answer' });

const modelSchema = z
  .object({
    name: z.string(),
    task: z.enum(TASK_NAMES),
    labels: z.array(z.string()),
    multiLabel: z.boolean(),
    evidence: z.boolean().meta({ description: 'Whether it can give evidence.' }),
    bases: z.array(z.string()).meta({ description: "The SHA-256 of each base model's weights." }),
    fingerprint: z.string().meta({ description: 'Changes when the model does.' }),
  })
  .meta({ id: 'Model' });

export const modelsSchema = z
  .object({ device: z.string(), models: z.array(modelSchema) })
  .meta({ id: 'Models' });

export const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });

export const errorSchema = z
  .object({ error: z.string().meta({ description: 'One sentence, with the remedy.' }) })
  .meta({ id: 'Error' });
