/** A project's reports against its pack's features, in order of doubt. */
import type { Shelf } from '../../../store/shelf.ts';
import type { Feature } from '../../../tasks/features/pack.ts';
import { cellOf, DOUBTFUL, type Cell } from './cells.ts';
import { CORRECTIONS, FINDINGS, type Correction, type Findings, type Settings } from './records.ts';

export class Sheet {
  /** Positions. It holds still while the user corrects, until `sort`. */
  order: number[] = [];
  doubtful = 0;

  private constructor(
    readonly settings: Settings,
    /** By position, for as many reports as the run has read. */
    readonly findings: Findings[],
    readonly corrections: Map<string, Correction>,
  ) {
    this.sort();
  }

  static async open(shelf: Shelf, settings: Settings): Promise<Sheet> {
    const pages = await FINDINGS.all(shelf, `${settings.run}/`);
    const findings = pages.flatMap(([, page]) => page);
    return new Sheet(settings, findings, new Map(await CORRECTIONS.all(shelf)));
  }

  cell(position: number, feature: Feature): Cell {
    const findings = this.findings[position][feature.name];
    const correction = this.corrections.get(`${position}/${feature.name}`);
    return cellOf(feature, findings, this.settings.thresholds, correction);
  }

  cells(position: number): Cell[] {
    return this.settings.pack.features.map((feature) => this.cell(position, feature));
  }

  sort(): void {
    this.doubtful = 0;
    const doubts = this.findings.map((_, position) => {
      const own = this.cells(position).map(({ doubt }) => doubt);
      this.doubtful += own.filter((doubt) => doubt >= DOUBTFUL).length;
      return Math.max(...own);
    });
    this.order = [...doubts.keys()].sort((a, b) => doubts[b] - doubts[a]);
  }

  /** Stores it first. Without a correction, the model's value comes back. */
  async correct(
    shelf: Shelf,
    position: number,
    feature: Feature,
    correction?: Correction,
  ): Promise<void> {
    const key = `${position}/${feature.name}`;
    const change = correction ? CORRECTIONS.put(key, correction) : CORRECTIONS.remove(key);
    await shelf.write([change], 'this correction');
    const flags = (): number => Number(this.cell(position, feature).doubt >= DOUBTFUL);
    this.doubtful -= flags();
    if (correction) this.corrections.set(key, correction);
    else this.corrections.delete(key);
    this.doubtful += flags();
  }
}
