import { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { HTTPException } from 'hono/http-exception';
import { version } from '../../../../package.json';
import { anyOf } from '../../../count.ts';
import { descriptionOf } from '../../../tasks/descriptions.ts';
import { ownPagesOnly } from '../guard.ts';
import type { Access } from './access.ts';
import { recordRequests, type Env, type Log } from './log.ts';
import {
  healthOperation,
  metricsOperation,
  modelsOperation,
  predictOperation,
} from './operations.ts';
import { pageRoutes } from './page.ts';
import { refusal } from './refusal.ts';
import { readRequest } from './request.ts';
import type { Service } from './service.ts';

const PREDICT = '/v1/models/:name/predict';
const FOREIGN =
  'This server answers only to its own names and pages; if this name is one, give it to --allow-host.';
const NO_TOKEN = {
  message: { error: `Send the server's token, as "Authorization: Bearer TOKEN".` },
};

export function apiRoutes(
  service: Service,
  { token, isOwnHost }: Access,
  log: Log,
): OpenAPIHono<Env> {
  const { registry } = service.metrics;
  const app = new OpenAPIHono<Env>();
  app.use(
    recordRequests(service.metrics, log),
    ownPagesOnly(isOwnHost, FOREIGN),
    async (c, next) => {
      await next();
      // A connection that is kept alive would hold the server open.
      if (service.isStopping) c.header('Connection', 'close');
    },
  );
  if (token !== undefined) {
    const guard = bearerAuth<Env>({
      token,
      noAuthenticationHeader: NO_TOKEN,
      invalidAuthenticationHeader: NO_TOKEN,
      invalidToken: NO_TOKEN,
    });
    app.use('/v1/*', guard).use('/metrics', guard);
  }

  app.openAPIRegistry.registerComponent('securitySchemes', 'token', {
    type: 'http',
    scheme: 'bearer',
  });
  // Its body is read by the queue, and so not by the library.
  app.openAPIRegistry.registerPath(predictOperation);
  app.post(PREDICT, (c) => predict(c, service));
  app.all(PREDICT, (c) => c.json({ error: 'Send documents with POST.' }, 405, { Allow: 'POST' }));
  app.openapi(modelsOperation, (c) => {
    const models = service.models.map(({ name, fingerprint, model }) => {
      const { task, labels, multiLabel, bases } = model.summary;
      const evidence = descriptionOf(task).explains ?? false;
      return {
        name,
        task,
        labels: [...labels],
        multiLabel,
        evidence,
        bases: bases.map(({ hash }) => hash),
        fingerprint,
      };
    });
    return c.json({ device: service.device(), models }, 200);
  });
  app.openapi(healthOperation, (c) => {
    service.requireOpen();
    return c.json({ status: 'ok' as const }, 200);
  });
  app.openapi(metricsOperation, async (c) =>
    c.text(await registry.metrics(), 200, { 'Content-Type': registry.contentType }),
  );

  const description =
    'Clinical language models on this server. A research tool, not a medical device.';
  const info = { title: 'Bedside', version, description };
  app.route('/', pageRoutes(app.getOpenAPI31Document({ openapi: '3.1.0', info })));
  app.notFound((c) =>
    c.json({ error: 'There is nothing at this path; the page at / lists what there is.' }, 404),
  );
  app.onError((error, c) => {
    if (!(error instanceof HTTPException)) {
      return c.json({ error: "Bedside failed unexpectedly; see the server's log." }, 500);
    }
    if (error.status === 429) c.header('Retry-After', '1');
    return error.res ?? c.json({ error: error.message }, error.status);
  });
  return app;
}

function predict(c: Context<Env>, service: Service): Promise<Response> {
  const { incoming, outgoing } = c.env;
  service.requireOpen();
  const served = service.models.find(({ name }) => name === c.req.param('name'));
  if (!served) {
    const names = anyOf(service.models.map(({ name }) => name));
    throw refusal(404, `No model has that name; choose ${names}.`);
  }
  c.set('model', served.name);
  if (!/^application\/json\s*(;|$)/i.test(c.req.header('Content-Type') ?? '')) {
    throw refusal(415, 'Send JSON, with "Content-Type: application/json".');
  }
  const gone = new AbortController();
  outgoing.once('close', () => outgoing.writableEnded || gone.abort());
  return service.admission.admit(incoming, async (json) => {
    const asked = readRequest(json, served.model.summary.task);
    c.set('documents', asked.documents.length);
    const results = await service.predict(served, asked, gone.signal);
    return c.json({ results, ...(asked.warnings.length > 0 && { warnings: asked.warnings }) });
  });
}
