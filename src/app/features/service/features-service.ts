/** The project worker's side of the Features screen. */
import type { Document } from '../../../data/document.ts';
import type { TableFormat } from '../../../data/write.ts';
import { UserError } from '../../../errors.ts';
import {
  blindColumns,
  blindRecord,
  valueOf,
  type BlindRow,
} from '../../../tasks/features/blind.ts';
import { documentOf } from '../../project/documents.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { tableBlob } from '../../project/write-notes.ts';
import { correctionOf, type Cell } from './cells.ts';
import { FINDINGS, SETTINGS, type Findings, type Settings } from './records.ts';
import { Sheet } from './sheet.ts';

export interface Overview extends Settings {
  readonly reports: number;
  readonly read: number;
  /** Cells. */
  readonly doubtful: number;
  readonly checked: number;
}

export interface SheetRow {
  readonly position: number;
  readonly id: string;
  readonly cells: readonly Cell[];
}

/** Reports read at once. A wording is read only once among them. */
const PIECE = 200;
/** The most uncorrected reports that a run learns from, where the table has columns of classes. */
const MOST_LABELLED = 300;

export class FeaturesService {
  private open?: { project: OpenProject; sheet: Promise<Sheet | undefined> };

  constructor(private readonly project: () => OpenProject) {}

  /** Undefined until a pack is chosen. */
  async overview(): Promise<Overview | undefined> {
    const sheet = await this.current();
    if (!sheet) return undefined;
    const { settings, order, doubtful, corrections } = sheet;
    const reports = (await this.project().notes()).length;
    return { ...settings, reports, read: order.length, doubtful, checked: corrections.size };
  }

  /** What another run found is thrown away. */
  async settle(settings: Settings): Promise<void> {
    const isSameRun =
      settings.run !== undefined && (await this.current())?.settings.run === settings.run;
    await this.project().shelf.write(
      [SETTINGS.put('', settings), ...(isSameRun ? [] : [FINDINGS.remove()])],
      'these features',
    );
    this.open = undefined;
  }

  async sort(): Promise<void> {
    (await this.sheet()).sort();
  }

  async rows(start: number, count: number): Promise<SheetRow[]> {
    const [sheet, notes] = [await this.sheet(), await this.project().notes()];
    return sheet.order
      .slice(start, start + count)
      .map((position) => ({ position, id: notes[position].id, cells: sheet.cells(position) }));
  }

  /** Without a value, it takes the correction back. */
  async correct(position: number, column: number, given?: string | number): Promise<void> {
    const sheet = await this.sheet();
    const feature = sheet.settings.pack.features[column];
    const value = given === undefined ? undefined : valueOf(feature, given);
    if (given !== undefined && value === undefined) {
      throw new UserError(`That is not a value of ${feature.title}; give one in its range.`);
    }
    const correction =
      value === undefined ? undefined : correctionOf(sheet.cell(position, feature), value);
    await sheet.correct(this.project().shelf, position, feature, correction);
  }

  /** What a run learns from: the corrected reports, and some with a column named as a feature is. */
  async lesson(): Promise<Document[]> {
    const { settings, corrections } = await this.sheet();
    const names = settings.pack.features.map(({ name }) => name);
    let room = MOST_LABELLED;
    return (await this.project().notes()).flatMap((note) => {
      const own = names.flatMap((name) => {
        const correction = corrections.get(`${note.position}/${name}`);
        return correction ? { name, ...correction } : [];
      });
      const hasColumn = Object.keys(note.metadata ?? {}).some((key) =>
        names.includes(key.toLowerCase()),
      );
      if (own.length === 0 && !((hasColumn || note.spans?.length) && room-- > 0)) return [];
      const cells = Object.fromEntries(own.map(({ name, value }) => [name, String(value)]));
      const spans = own.flatMap(({ name, value, answer }) =>
        answer ? { ...answer, label: `${name}=${value}` } : [],
      );
      return {
        ...documentOf(note),
        metadata: { ...note.metadata, ...cells },
        spans: [...(note.spans ?? []), ...spans],
      };
    });
  }

  /** The next reports to read. Each has its position for an id. */
  async pending(): Promise<Document[]> {
    const { length } = (await this.sheet()).findings;
    const notes = (await this.project().notes()).slice(length, length + PIECE);
    return notes.map(({ position, text }) => ({ id: String(position), text }));
  }

  async record(run: string, first: number, findings: Findings[]): Promise<void> {
    const sheet = await this.sheet();
    if (sheet.settings.run !== run || sheet.findings.length !== first) return;
    // Keys sort as text.
    const key = `${run}/${String(first).padStart(7, '0')}`;
    await this.project().shelf.write([FINDINGS.put(key, findings)], 'these results');
    sheet.findings.push(...findings);
  }

  /** In the order of the reports. */
  async download(format: TableFormat, rowNumbers: boolean): Promise<Blob> {
    const [sheet, notes] = [await this.sheet(), await this.project().notes()];
    const { features } = sheet.settings.pack;
    const rows = sheet.findings.map((_, position): BlindRow => {
      const results = features.map((own) => [own.name, sheet.cell(position, own)] as const);
      // A bare number would be taken for a row of the file, and joined to another patient.
      const { id, row = `report ${position + 1}` } = notes[position];
      return { id: rowNumbers ? row : id, features: Object.fromEntries(results) };
    });
    return tableBlob(
      rows.map((row) => (format === 'jsonl' ? { ...blindRecord(row) } : blindColumns(row))),
      format,
    );
  }

  private async sheet(): Promise<Sheet> {
    const sheet = await this.current();
    if (!sheet) throw new UserError('This project has no features yet; choose a pack.');
    return sheet;
  }

  private current(): Promise<Sheet | undefined> {
    const project = this.project();
    const { shelf } = project;
    if (this.open?.project !== project) {
      const sheet = SETTINGS.get(shelf).then((settings) => settings && Sheet.open(shelf, settings));
      this.open = { project, sheet };
    }
    return this.open.sheet;
  }
}
