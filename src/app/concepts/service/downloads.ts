/** The mentions as files. Each says of every mention whether it is affirmed. */
import { isAffirmed } from '../../../context/flags.ts';
import { count } from '../../../count.ts';
import { CodePoints } from '../../../data/annotations/offsets.ts';
import { UserError } from '../../../errors.ts';
import type { Note } from '../../project/open-project.ts';
import { tableBlob, writeNotes } from '../../project/write-notes.ts';
import { pacer } from '../../worker/jobs.ts';
import type { JobMonitor, Written } from '../../worker/protocol.ts';
import { contextOf, settled, statusOf, wordsFor, type Mention } from '../mention.ts';
import type { DownloadFormat } from '../protocol.ts';
import type { Readings } from './answers.ts';
import type { Marker } from './marker.ts';

type Row = Record<string, unknown>;

export interface Download {
  readonly format: DownloadFormat;
  readonly affirmedOnly: boolean;
}

function spansAsRows({ text }: Note, mentions: readonly Mention[]): Row[] {
  const points = new CodePoints(text);
  return mentions.map((mention) => ({
    affirmed: isAffirmed(mention),
    status: wordsFor(statusOf(mention)),
    text: points.quote(mention.fragments ?? [mention]),
    ...{ label: mention.label, code: mention.code, term: mention.term },
    ...{ start: mention.start, end: mention.end },
    ...contextOf((flag) => mention[flag]),
  }));
}

export async function writeMentions(
  all: readonly Note[],
  marker: Marker,
  readings: Readings | undefined,
  { format, affirmedOnly }: Download,
  monitor: JobMonitor,
): Promise<Written> {
  const notes = all.filter(({ spans, position }) => !readings || spans || readings.get(position));
  const unread = count(all.length - notes.length, 'note');
  const warnings =
    notes.length < all.length ? [`Left out ${unread} that the model has not read.`] : [];
  const mentionsOf = (note: Note): Mention[] =>
    marker
      .spansOf(note, readings?.get(note.position))
      .filter((mention) => !affirmedOnly || isAffirmed(mention));

  if (format === 'brat') {
    const written = await writeNotes(notes, format, monitor, (note) => ({
      id: note.id,
      text: note.text,
      spans: mentionsOf(note).map((mention) => settled(mention, mention)),
    }));
    return { ...written, warnings: [...warnings, ...written.warnings] };
  }

  async function* rows(): AsyncGenerator<Row> {
    const pace = pacer(monitor);
    let total = 0;
    for (const [done, note] of notes.entries()) {
      await pace({ stage: 'exporting', fraction: done / notes.length });
      const { id, patient, date } = note;
      const reading = readings?.get(note.position);
      const machine = !reading
        ? 'lexicon'
        : reading.joined.length > 0
          ? 'model and lexicon'
          : 'model';
      const markedBy = note.spans ? 'checked' : machine;
      const spans = spansAsRows(note, mentionsOf(note));
      total += spans.length;
      if (format === 'jsonl') yield { id, patient, date, markedBy, spans };
      else yield* spans.map((span) => ({ id, patient, date, ...span, markedBy }));
    }
    if (total === 0) throw new UserError('There are no mentions to download.');
  }
  return { blob: await tableBlob(rows(), format), warnings };
}
