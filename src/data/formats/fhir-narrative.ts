/** The text of a FHIR Composition, which is XHTML in the resource and in each of its sections. */
import type { Warn } from '../table.ts';
import type { Outcome } from './fhir-attachment.ts';
import { htmlText } from './html.ts';

export interface Narrated {
  title?: string;
  text?: { div?: string };
  section?: (Narrated & { entry?: unknown[] })[];
}

/** In the order in which FHIR says to show a document. */
export function compositionText(composition: Narrated, warn: Warn): Outcome {
  let told = false;
  function paragraphs({ title, text, section = [] }: Narrated): string[] {
    const narrative = htmlText(text?.div ?? '');
    told ||= narrative !== '';
    if (section.some((each) => each.entry?.length && !each.text?.div)) {
      warn(
        'Some sections of a Composition have coded entries but no narrative, and were not read.',
      );
    }
    const own = [title, narrative].filter(Boolean).join('\n');
    return [...(own ? [own] : []), ...section.flatMap(paragraphs)];
  }
  const text = paragraphs(composition).join('\n\n');
  return told ? { text } : { problem: 'it has no narrative' };
}
