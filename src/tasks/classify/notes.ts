import { labelsOf, type Document } from '../../data/document.ts';
import type { Target } from '../../train/targets.ts';
import type { Labelling } from '../task.ts';

/** A labelled document as training sees it. */
export interface Note {
  readonly text: string;
  readonly label: Target;
}

export function notesOf(documents: readonly Document[], { labels, multiLabel }: Labelling): Note[] {
  return documents.map((document) => {
    const own = [...new Set(labelsOf(document))].map((label) => labels.indexOf(label));
    return { text: document.text, label: multiLabel ? own : own[0] };
  });
}
