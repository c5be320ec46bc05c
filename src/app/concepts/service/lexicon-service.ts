/** The project worker's side of the Lexicons tab. */
import { parseCues } from '../../../context/cues.ts';
import type { DataFile } from '../../../data/read.ts';
import { UserError } from '../../../errors.ts';
import { groupLexiconFiles, readLexicons } from '../../../lexicon/read.ts';
import { parseSemanticTypes } from '../../../lexicon/semantic-types.ts';
import { summariseLexicon } from '../../../lexicon/summary.ts';
import { findConcepts } from '../../../lexicon/lexicon.ts';
import type { Concept, ConceptSpan } from '../../../lexicon/types.ts';
import { randomId } from '../../../store/random-id.ts';
import type { ShelfChange } from '../../../store/shelf.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { pacer, type Jobs } from '../../worker/jobs.ts';
import type { Report } from '../../worker/protocol.ts';
import type { LexiconSettings, LexiconSummary } from '../lexicons/settings.ts';
import * as stored from './lexicons.ts';
import { markerOf, markers } from './marker.ts';

const CONCEPTS_BETWEEN_PAUSES = 500;

export class LexiconService {
  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  async list(): Promise<{ lexicons: LexiconSummary[]; settings: LexiconSettings }> {
    const { shelf } = this.project();
    return { lexicons: await stored.summariesIn(shelf), settings: await stored.settingsIn(shelf) };
  }

  /** Adds all of the files or none. */
  add(files: DataFile[], report?: Report): Promise<void> {
    return this.jobs.run(async (monitor) => {
      const pace = pacer(monitor);
      const { lexicons, settings } = await this.list();
      const [summaries, changes] = [[...lexicons], [] as ShelfChange[][]];
      for (const group of await groupLexiconFiles(files)) {
        const [id, name] = [randomId(), group.map((file) => file.name).join(', ')];
        if (summaries.some((each) => each.name === name)) {
          throw new UserError(`This project has a lexicon ${name}; remove it to add a newer copy.`);
        }
        const concepts: Concept[] = [];
        const warnings: string[] = [];
        const warn = (warning: string): void => void warnings.push(warning);
        for await (const concept of readLexicons(group, { ...settings, warn })) {
          if (concepts.push(concept) % CONCEPTS_BETWEEN_PAUSES === 1) {
            await pace({ stage: 'lexicon' });
          }
        }
        summaries.push({ id, name, warnings, ...summariseLexicon(concepts) });
        changes.push(stored.putConcepts(id, concepts));
      }
      await this.change([...changes.flat(), stored.SUMMARIES.put('', summaries)]);
      await markerOf(this.project());
    }, report);
  }

  remove(id: string): Promise<void> {
    return this.jobs.run(async () => {
      const others = (await this.list()).lexicons.filter((each) => each.id !== id);
      await this.change([stored.removeConcepts(id), stored.SUMMARIES.put('', others)]);
    });
  }

  /** Text that cannot be read is refused, so that it never stops the notes from being marked. */
  async configure(settings: LexiconSettings): Promise<void> {
    const { cues, semanticTypes, starter } = settings;
    if (cues !== undefined) parseCues(cues, 'the cues');
    if (semanticTypes !== undefined) parseSemanticTypes(semanticTypes, 'the semantic types');
    const project = this.project();
    const before = await stored.settingsIn(project.shelf);
    await project.shelf.write([stored.SETTINGS.put('', settings)], 'these settings');
    if (starter !== before.starter) stored.lexicons.forget(project);
    markers.forget(project);
  }

  async tryText(text: string): Promise<ConceptSpan[]> {
    const { lexicon, options } = await markerOf(this.project());
    return findConcepts(lexicon, text, options);
  }

  private async change(changes: readonly ShelfChange[]): Promise<void> {
    await this.project().shelf.write(changes, 'this lexicon');
    stored.lexicons.forget(this.project());
    markers.forget(this.project());
  }
}
