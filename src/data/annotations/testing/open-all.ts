import { collect, fileOf } from '../../testing/read-all.ts';
import { openAnnotated } from '../open.ts';

export function recorder() {
  const warnings: string[] = [];
  const skipped: string[] = [];
  const report = {
    warn: (message: string) => void warnings.push(message),
    skip: (place: string, reason: string) => void skipped.push(`${place}: ${reason}`),
  };
  return { report, warnings, skipped };
}

export async function openFiles(files: { name: string; blob: Blob }[]) {
  const { report, warnings, skipped } = recorder();
  const data = await openAnnotated({ name: 'corpus', files }, report);
  const documents = data ? await collect(data.documents()) : [];
  return { format: data?.format, documents, warnings, skipped };
}

export function openAll(contents: Record<string, string | Uint8Array>) {
  return openFiles(Object.entries(contents).map(([name, content]) => fileOf(content, name)));
}

/** The text of each span, cut without the product's own offset code. */
export function quotes({ text, spans = [] }) {
  const characters = [...text];
  return spans.map((span) =>
    (span.fragments ?? [span])
      .map(({ start, end }) => characters.slice(start, end).join(''))
      .join(' '),
  );
}

export function labelled(document) {
  return quotes(document).map((quote, i) => `${quote}/${document.spans[i].label}`);
}
