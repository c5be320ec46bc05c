/** FHIR R4: the notes among the resources of bundles or NDJSON files. No link is ever fetched. */
import { UserError } from '../../errors.ts';
import type { DataFile, Row, Table, Warn } from '../table.ts';
import { attachmentText, type Attachment } from './fhir-attachment.ts';
import type { Narrated } from './fhir-narrative.ts';
import { openJson } from './json.ts';
import { parsing } from './signature.ts';

interface Concept {
  text?: string;
  coding?: { display?: string; code?: string }[];
}

/** The fields that are read, of DocumentReference, DiagnosticReport, Composition, Binary and Bundle. */
interface Resource extends Attachment, Narrated {
  resourceType?: string;
  id?: string;
  status?: string;
  docStatus?: string;
  subject?: { reference?: string; identifier?: { value?: string } };
  type?: Concept;
  code?: Concept;
  category?: Concept[];
  date?: string;
  context?: { period?: { start?: string } };
  effectiveDateTime?: string;
  effectivePeriod?: { start?: string };
  issued?: string;
  content?: { attachment?: Attachment }[];
  presentedForm?: Attachment[];
  conclusion?: string;
  contained?: Resource[];
  entry?: { fullUrl?: string; resource?: Resource }[];
}

/** Binaries and patients, under each name by which a note may point to them. */
type Targets = Map<string, Resource>;

const KIND = 'FHIR data';
const isNote = ({ resourceType }: Resource): boolean =>
  ['DocumentReference', 'DiagnosticReport', 'Composition'].includes(resourceType ?? '');

/** Undefined if the records turn out not to be resources. */
export function openFhir(name: string, files: DataFile[]): Promise<Table | undefined> {
  return parsing(name, KIND, async () => {
    const targets: Targets = new Map();
    let notes = 0;
    let resources = 0;
    for await (const [resource, fullUrl] of readResources(files, () => {})) {
      const { resourceType, id } = resource;
      if (resourceType) resources++;
      if (isNote(resource)) notes++;
      if (resourceType !== 'Binary' && resourceType !== 'Patient') continue;
      const kept = resourceType === 'Binary' ? resource : { id };
      targets.set(`${resourceType}/${id}`, kept).set(fullUrl ?? `urn:uuid:${id}`, kept);
    }
    if (resources === 0) return undefined;
    if (notes === 0) {
      throw new UserError(
        `${name} is FHIR data with no DocumentReference, DiagnosticReport or Composition; export those resources, which hold the notes.`,
      );
    }
    return {
      format: 'fhir',
      header: ['id', 'text', 'patient', 'date', 'resource', 'type', 'category'],
      given: { id: 'id', text: 'text', patient: 'patient', date: 'date' },
      choosable: true,
      async *rows(warn) {
        let number = 0;
        for await (const [note] of readResources(files, warn)) {
          if (isNote(note))
            yield await parsing(name, KIND, () => toRow(note, ++number, targets, warn));
        }
      },
    };
  });
}

async function* readResources(files: DataFile[], warn: Warn): AsyncGenerator<[Resource, string?]> {
  for (const file of files) {
    const { source } = await openJson(file);
    for await (const { record } of source(warn)) yield* unbundle(record);
  }
}

function* unbundle(resource: Resource, fullUrl?: string): Generator<[Resource, string?]> {
  yield [resource, fullUrl];
  if (resource.resourceType !== 'Bundle') return;
  for (const entry of resource.entry ?? []) {
    if (entry.resource) yield* unbundle(entry.resource, entry.fullUrl);
  }
}

async function toRow(note: Resource, number: number, targets: Targets, warn: Warn): Promise<Row> {
  const place = note.id ? `${note.resourceType}/${note.id}` : `note ${number}`;
  if ([note.status, note.docStatus].includes('entered-in-error')) {
    return { number, place, cells: [], problem: 'it is marked as entered in error' };
  }
  const find = (link: string): Resource | undefined =>
    note.contained?.find(({ id }) => link === `#${id}`) ??
    targets.get(link) ??
    targets.get(relative(link));
  const attachments =
    note.presentedForm ?? note.content?.map((each) => each.attachment ?? {}) ?? [];
  const inline = attachments.map((each) =>
    each.url && !each.data ? { ...each, ...find(each.url) } : each,
  );
  const { text, problem } =
    note.resourceType === 'Composition'
      ? (await import('./fhir-narrative.ts')).compositionText(note, warn)
      : await attachmentText(place, inline, warn);
  if (problem && !note.conclusion) return { number, place, cells: [], problem };
  if (problem) warn(`Only the conclusion of a DiagnosticReport was read where ${problem}.`);

  const subject = note.subject?.reference;
  const patient = subject
    ? ((subject.startsWith('#') ? undefined : find(subject)?.id) ??
      relative(subject).replace(/^(Patient\/|urn:uuid:)/, ''))
    : note.subject?.identifier?.value;
  const date =
    note.date ??
    note.context?.period?.start ??
    note.effectiveDateTime ??
    note.effectivePeriod?.start ??
    note.issued;
  const kinds = [note.type ?? note.code, note.category?.[0]].map(display);
  const cells = [note.id, text ?? note.conclusion, patient, date, note.resourceType, ...kinds];
  return { number, place, cells: cells.map((cell) => String(cell ?? '')) };
}

/** `https://server/fhir/Binary/7/_history/2` gives `Binary/7`. */
function relative(link: string): string {
  return /(?:^|\/)((?:Binary|Patient)\/[^/]+)(?:\/_history\/.*)?$/.exec(link)?.[1] ?? link;
}

function display(concept: Concept | undefined): string | undefined {
  return concept?.text ?? concept?.coding?.[0]?.display ?? concept?.coding?.[0]?.code;
}
