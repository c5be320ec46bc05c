/** The server's operations, as OpenAPI describes them. */
import { createRoute, z, type RouteConfig } from '@hono/zod-openapi';
import { REFUSALS } from './refusal.ts';
import { answerSchema, errorSchema, healthSchema, modelsSchema, requestSchema } from './schemas.ts';

export const EXAMPLE = {
  documents: [{ id: 'a', text: 'Fictional note. Two weeks of chest pain on exertion. No fever.' }],
};

/** The empty choice is for a server that has no token. */
const security: RouteConfig['security'] = [{ token: [] }, {}];

function json<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { description: string; content: { 'application/json': { schema: Schema } } } {
  return { description, content: { 'application/json': { schema } } };
}

function refusals(...statuses: (keyof typeof REFUSALS)[]): RouteConfig['responses'] {
  return Object.fromEntries(
    statuses.map((status) => [status, json(REFUSALS[status], errorSchema)]),
  );
}

export const predictOperation = createRoute({
  operationId: 'predict',
  method: 'post',
  path: '/v1/models/{name}/predict',
  summary: 'Answer documents with a model.',
  security,
  request: {
    params: z.object({ name: z.string() }),
    body: {
      required: true,
      content: { 'application/json': { schema: requestSchema, example: EXAMPLE } },
    },
  },
  responses: {
    200: json('Every document was answered.', answerSchema),
    ...refusals(400, 401, 403, 404, 413, 415, 422, 429, 503),
  },
});

export const modelsOperation = createRoute({
  operationId: 'listModels',
  method: 'get',
  path: '/v1/models',
  summary: 'List the models.',
  security,
  responses: { 200: json('The models and their device.', modelsSchema), ...refusals(401, 403) },
});

export const healthOperation = createRoute({
  operationId: 'health',
  method: 'get',
  path: '/health',
  summary: 'Say whether the server can answer. It needs no token.',
  responses: { 200: json('The models are loaded.', healthSchema), ...refusals(403, 503) },
});

export const metricsOperation = createRoute({
  operationId: 'metrics',
  method: 'get',
  path: '/metrics',
  summary: 'Give counts and timings to Prometheus.',
  security,
  responses: {
    200: {
      description: "In Prometheus's text format.",
      content: { 'text/plain': { schema: z.string() } },
    },
    ...refusals(401, 403),
  },
});
