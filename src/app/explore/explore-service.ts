/** The project worker's side of Explore: what is known of the notes on the map. */
import type { AnalysisOptions } from '../../analysis/options.ts';
import { planStudy, type Study } from '../../analysis/study.ts';
import { labelsOf, type Document } from '../../data/document.ts';
import { EXCERPT } from '../../labelling/suggester.ts';
import { findFacets, type Facet } from '../../review/facets.ts';
import { partition } from '../../review/groups.ts';
import { Cache } from '../../store/part.ts';
import type { ListRow } from '../../store/records.ts';
import { rowOf } from '../project/catalogue.ts';
import type { OpenProject } from '../project/open-project.ts';

export interface NoteMap {
  /** Each point's note. */
  readonly positions: Int32Array;
  /** x and y in turn. */
  readonly points: Float32Array;
}

export interface Colouring {
  readonly names: readonly string[];
  readonly sizes: readonly number[];
  /** Whether the names are bands of a number or a date, from low to high. */
  readonly ordered: boolean;
  /** For each point, the index of its name. */
  readonly groups: Uint8Array;
}

/** Under the hash of a base model. */
const MAPS = new Cache<NoteMap>('note-maps');

function facetsOf(notes: readonly Document[]): Facet[] {
  const own: Facet[] = [
    { name: 'Label', cell: (note) => labelsOf(note)?.toSorted().join(', ').replace(/^$/, 'None') },
    { name: 'Patient', cell: ({ patient }) => patient },
  ];
  return [...own, ...findFacets(notes, true)].filter(({ cell }) =>
    notes.some((note) => cell(note)),
  );
}

export class ExploreService {
  constructor(private readonly project: () => OpenProject) {}

  async size(): Promise<number> {
    return (await this.project().notes()).length;
  }

  map(base: string): Promise<NoteMap | undefined> {
    return MAPS.get(this.project().shelf, base);
  }

  keepMap(base: string, map: NoteMap): Promise<void> {
    return this.project().shelf.write([MAPS.put(base, map)]);
  }

  /** Those that some note has a value in. */
  async columns(): Promise<string[]> {
    return facetsOf(await this.project().notes()).map(({ name }) => name);
  }

  /** @param column Its index in `columns`. */
  async colouring(column: number, positions: Int32Array): Promise<Colouring> {
    const notes = await this.project().notes();
    const facet = facetsOf(notes)[column];
    const points = Array.from(positions, (position, index) => ({ position, index }));
    const parts = partition(points, notes, facet);
    const groups = new Uint8Array(positions.length);
    parts.forEach(([, members], group) => {
      for (const { answer } of members) groups[answer.index] = group;
    });
    const [names, sizes] = [parts.map(([name]) => name), parts.map(([, { length }]) => length)];
    return { names, sizes, ordered: facet.scale !== undefined, groups };
  }

  async rows(positions: readonly number[]): Promise<ListRow[]> {
    const notes = await this.project().notes();
    return positions.map((position) => rowOf(notes[position]));
  }

  /** A base model that was chosen with the test notes in sight would flatter its score on them. */
  async study(options: AnalysisOptions): Promise<Study<Document & { position: number }>> {
    const notes = (await this.project().notes()).filter(({ test }) => !test);
    const brief = notes.map(({ id, text, label, labels, patient, position }) => ({
      ...{ id, label, labels, patient, position },
      text: text.slice(0, EXCERPT),
    }));
    return planStudy(brief, options);
  }
}
