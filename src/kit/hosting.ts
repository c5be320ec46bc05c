/** What a kit holds for whoever has to serve it. */
import { SECURITY_HEADERS } from '../headers.ts';
import { literal } from '../tasks/card.ts';
import type { KitManifest } from './manifest.ts';
import { ownBasesWarning } from './own-bases.ts';
import launcher from './start.mjs?raw';

const HEADERS = { ...SECURITY_HEADERS, 'Cache-Control': 'no-cache' };

const TYPES = {
  '.bin': 'application/octet-stream',
  '.css': 'text/css',
  '.csv': 'text/csv',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.jsonl': 'application/jsonl',
  '.png': 'image/png',
  '.safetensors': 'application/octet-stream',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.zip': 'application/zip',
};

export function hostingFiles(manifest: KitManifest): Record<string, string> {
  const settings = JSON.stringify({ headers: HEADERS, types: TYPES }, undefined, 2);
  return {
    'README.md': readme(manifest),
    'start.mjs': launcher.replace('/* settings */ {}', () => settings),
    'nginx.conf': nginx(),
    'web.config': iis(),
  };
}

function nginx(): string {
  const lines = Object.entries(HEADERS).map(
    ([name, value]) => `add_header ${name} "${value}" always;\n`,
  );
  return `# Include this file in the location block that serves the kit.\n${lines.join('')}`;
}

function iis(): string {
  const types = Object.entries(TYPES).flatMap(([ending, type]) => [
    `<remove fileExtension="${ending}" />`,
    `<mimeMap fileExtension="${ending}" mimeType="${type}" />`,
  ]);
  const headers = Object.entries(HEADERS).flatMap(([name, value]) => [
    `<remove name="${name}" />`,
    `<add name="${name}" value="${value}" />`,
  ]);
  return `<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <system.webServer>
    <staticContent>
      ${types.join('\n      ')}
    </staticContent>
    <httpProtocol>
      <customHeaders>
        ${headers.join('\n        ')}
      </customHeaders>
    </httpProtocol>
  </system.webServer>
</configuration>
`;
}

function readme({ bedside, full, models, bases }: KitManifest): string {
  const held = [
    full ? 'The whole app, with training, and demos on fictional notes.' : 'The Use screen.',
    ...models.map(({ name, task, card }) => `${literal(name)}, for ${task}. Its card is ${card}.`),
    ...bases.map(
      ({ name, rounded }) => `The base model ${literal(name)}${rounded ? ', in 8 bits' : ''}.`,
    ),
  ];
  const warning = ownBasesWarning(bases.map(({ name }) => name));
  return `# A Bedside kit

Language models for clinical notes, which run in a browser tab. Notes stay on the computer that shows
the page, and no server receives them. Bedside is a research tool, not a medical device.

This kit, from Bedside ${bedside}, holds:

${held.map((line) => `- ${line}`).join('\n')}

It holds no patient's notes. Each card says what its model may reflect of those that it learned from.
${warning ? `\n${warning}\n` : ''}
## On one computer

With Node 20 or later, run this here and open the address that it prints:

    node start.mjs

## On a web server

Copy this folder to any path of any static host. Over HTTPS it works offline after its first load,
and on several cores. Over plain HTTP it works on one core, while the server is in reach.

- IIS reads web.config as it stands, and needs it.
- For nginx, include nginx.conf in the kit's location block. That is optional.

## Checking a copy

    sha256sum --check SHA256SUMS

start.mjs makes the same check. The page itself refuses a changed model or base model.
`;
}
