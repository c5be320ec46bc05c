/** The text of a FHIR note, from the plainest of the forms in which it is attached. */
import { fromBase64 } from '@exodus/bytes/base64.js';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { wholeText } from '../decode.ts';
import type { Warn } from '../table.ts';
import { noteText, reasonToSkip } from './note-text.ts';

export interface Attachment {
  contentType?: string;
  data?: string;
  url?: string;
}

export interface Outcome {
  text?: string;
  /** Why there is no text, though something was attached. */
  problem?: string;
}

const PREFERRED = [/^text\/plain/i, /html/i, /wordprocessingml/i, /pdf/i, /^/];

/**
 * FHIR lists one document in several formats, so the first that can be read stands for all.
 * Several attachments in that one format are its pages or addenda.
 */
export async function attachmentText(
  place: string,
  attachments: Attachment[],
  warn: Warn,
): Promise<Outcome> {
  const rank = ({ contentType = '' }: Attachment): number =>
    PREFERRED.findIndex((pattern) => pattern.test(contentType));
  const typeOf = ({ contentType = '' }: Attachment): string =>
    contentType.split(';')[0].toLowerCase();
  let first: Outcome | undefined;
  for (const type of new Set(attachments.toSorted((a, b) => rank(a) - rank(b)).map(typeOf))) {
    const outcomes: Outcome[] = [];
    for (const attachment of attachments.filter((each) => typeOf(each) === type)) {
      outcomes.push(await read(place, attachment, warn));
    }
    const texts = new Set(outcomes.flatMap(({ text }) => text || []));
    const failed = outcomes.find(({ problem }) => problem);
    if (texts.size > 0) {
      if (failed) warn(`Part of ${place} was not read: ${failed.problem}.`);
      return { text: [...texts].join('\n\n') };
    }
    first ??= failed;
  }
  return first ?? {};
}

async function read(name: string, attachment: Attachment, warn: Warn): Promise<Outcome> {
  const { contentType = '', data, url } = attachment;
  if (!data)
    return url ? { problem: 'it links to text outside the file, which is never fetched' } : {};
  let blob: Blob;
  try {
    const bytes = fromBase64(data.replace(/\s/g, ''));
    const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
    blob = new Blob([
      charset ? new TextDecoder(charset, { fatal: true }).decode(bytes) : (bytes as BlobPart),
    ]);
  } catch {
    return { problem: 'its attachment is not base64 in the character set that it names' };
  }
  try {
    if (!/html/i.test(contentType)) return { text: await noteText({ name, blob }, warn) };
    const { htmlText } = await import('./html.ts');
    return { text: htmlText(await wholeText({ name, blob }, warn)) };
  } catch (error) {
    return { problem: reasonToSkip(error, name) };
  }
}
