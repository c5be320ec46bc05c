import type { Scheme } from '../../labelling/scheme.ts';
import { choicesOf, type Advice } from '../../labelling/suggester.ts';

/** The engine's advice, and the suggestion that was made of it for the note on screen. */
export class Offers {
  advice: Advice = { order: [], answers: new Map(), choices: '' };
  /** Once on screen it stays, so that Enter accepts what the user saw. */
  private offered?: { position: number; labels?: readonly string[] };

  get shown(): readonly string[] | undefined {
    return this.offered?.labels;
  }

  /** Advice that was given for other classes is no use. */
  make(position: number, scheme: Scheme): readonly string[] | undefined {
    if (this.offered?.position !== position || !this.offered.labels) {
      const { answers, choices } = this.advice;
      const fits = choices === choicesOf(scheme);
      this.offered = { position, labels: fits ? answers.get(position) : undefined };
    }
    return this.shown;
  }

  withdraw(): undefined {
    this.offered = undefined;
  }
}
