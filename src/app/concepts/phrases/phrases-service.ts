/** The project worker's side of the phrase review. */
import { CATEGORIES } from '../../../lexicon/types.ts';
import type { PhraseDecision } from '../../../phrases/bank.ts';
import { surveyPhrases, type Survey } from '../../../phrases/survey.ts';
import { Part } from '../../../store/part.ts';
import { randomId } from '../../../store/random-id.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { decide, markerOf } from '../service/marker.ts';
import { phraseSettings, USUAL_SETTINGS, type PhraseSettings } from './settings.ts';

const SETTINGS = new Part('phrase review', 1, phraseSettings);

export class PhrasesService {
  private seen?: { inputs: readonly unknown[]; stamp: string };

  constructor(private readonly project: () => OpenProject) {}

  async state(): Promise<{ labels: readonly string[]; settings: PhraseSettings }> {
    const project = this.project();
    const { labels } = await markerOf(project);
    return {
      labels: labels.length > 0 ? labels : CATEGORIES,
      settings: (await SETTINGS.get(project.shelf)) ?? USUAL_SETTINGS,
    };
  }

  keep(settings: PhraseSettings): Promise<void> {
    return this.project().shelf.write([SETTINGS.put('', settings)], 'this setting');
  }

  async decisions(): Promise<PhraseDecision[]> {
    return [...(await markerOf(this.project())).decisions.values()];
  }

  /** Resolves to all the decisions. */
  async decide(made: PhraseDecision[], forgotten: string[]): Promise<PhraseDecision[]> {
    await decide(this.project(), made, forgotten);
    return this.decisions();
  }

  /** Changes whenever a survey would. */
  async stamp(): Promise<string> {
    const project = this.project();
    const { lexicon, options } = await markerOf(project);
    const inputs = [project, lexicon, options.approximate, (await project.notes()).length];
    if (!this.seen?.inputs.every((input, i) => input === inputs[i])) {
      this.seen = { inputs, stamp: randomId() };
    }
    return this.seen.stamp;
  }

  /** The test notes stay unseen, so that scores on them are honest. */
  async survey(): Promise<Survey> {
    const project = this.project();
    const { lexicon, options } = await markerOf(project);
    const texts = (await project.notes()).filter(({ test }) => !test).map(({ text }) => text);
    return surveyPhrases(texts, (text) => lexicon.match(text, options));
  }
}
