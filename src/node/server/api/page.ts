/** The OpenAPI document, and a page made from it that loads nothing from elsewhere. */
import type { OpenAPIHono } from '@hono/zod-openapi';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { EXAMPLE } from './operations.ts';
import style from './page.css?raw';
import script from './try-it.js?raw';

type Description = ReturnType<OpenAPIHono['getOpenAPI31Document']>;
type Html = ReturnType<typeof html>;

/** As much of OpenAPI as the page shows. */
interface Schema {
  $ref?: string;
  type?: string | string[];
  anyOf?: Schema[];
  enum?: string[];
  items?: Schema;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Body {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  summary: string;
  requestBody?: Body;
  responses: Record<string, Body>;
}

export function pageRoutes(description: Description): Hono {
  return new Hono()
    .get('/openapi.json', (c) => c.json(description))
    .get('/docs', (c) => c.redirect('./'))
    .get('/', (c) => c.html(page(description)))
    .get('/page.css', (c) => c.body(style, 200, { 'Content-Type': 'text/css' }))
    .get('/try-it.js', (c) => c.body(script, 200, { 'Content-Type': 'text/javascript' }));
}

function page({ info, paths = {}, components }: Description): Html {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods as Record<string, Operation>).map(([method, each]) =>
      operation(`${method.toUpperCase()} ${path}`, each),
    ),
  );
  const schemas = Object.entries((components?.schemas ?? {}) as Record<string, Schema>);
  return html`<!doctype html>
    <html lang="en" translate="no">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>${info.title} API</title>
        <link rel="stylesheet" href="page.css" />
        <script type="module" src="try-it.js"></script>
      </head>
      <body>
        <main>
          <h1>${info.title} API ${info.version}</h1>
          <p>${info.description} For client generators: <a href="openapi.json">openapi.json</a>.</p>
          <h2>Try it</h2>
          ${form()}
          <h2>Operations</h2>
          ${operations}
          <h2>Bodies</h2>
          ${schemas.map(([name, schema]) => fields(name, schema))}
        </main>
      </body>
    </html>`;
}

function form(): Html {
  const example = JSON.stringify(EXAMPLE, undefined, 2);
  return html`<form>
    <div>
      <label hidden>Token <input name="token" type="password" autocomplete="off" /></label>
      <label
        >Model
        <select name="model" required></select
      ></label>
      <label for="request">Request</label>
      <textarea id="request" name="request" rows="10" spellcheck="false" autocomplete="off">
${example}</textarea>
      <button>Send</button> <span role="status"></span>
    </div>
    <pre role="region" aria-label="Answer" tabindex="0"></pre>
  </form>`;
}

function operation(title: string, { summary, requestBody, responses }: Operation): Html {
  const bodyOf = ({ content = {} }: Body): Html => typeOf(Object.values(content)[0]?.schema ?? {});
  const rows = Object.entries(responses).map(([status, each]) => [
    status,
    bodyOf(each),
    each.description,
  ]);
  return html`<h3><code>${title}</code></h3>
    <p>${summary} ${requestBody && html`The body is a ${bodyOf(requestBody)}.`}</p>
    ${table(['Status', 'Body', 'Meaning'], rows)}`;
}

function fields(name: string, { description, properties = {}, required = [] }: Schema): Html {
  const rows = Object.entries(properties).map(([field, each]) => [
    html`<code>${field}</code>${required.includes(field) ? '' : ' (optional)'}`,
    typeOf(each),
    each.description,
  ]);
  return html`<h3 id="${name}">${name}</h3>
    ${description && html`<p>${description}</p>`} ${table(['Field', 'Type', 'Meaning'], rows)}`;
}

function typeOf(schema: Schema): Html {
  const name = schema.$ref?.split('/').at(-1);
  if (name) return html`<a href="#${name}">${name}</a>`;
  if (schema.items) return html`list of ${typeOf(schema.items)}`;
  const types = schema.enum ?? (schema.anyOf ?? [schema]).flatMap(({ type = 'object' }) => type);
  return html`${[...new Set(types)].filter((type) => type !== 'null').join(' or ')}`;
}

function table(titles: string[], rows: (Html | string | undefined)[][]): Html {
  return html`<table>
    <tr>
      ${titles.map((title) => html`<th>${title}</th>`)}
    </tr>
    ${rows.map(
      (cells) =>
        html`<tr>
          ${cells.map((cell) => html`<td>${cell}</td>`)}
        </tr>`,
    )}
  </table>`;
}
