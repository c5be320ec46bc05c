/** The README of an exported model. */
import { literal, scoresSection } from '../card.ts';
import type { ModelSummary } from '../types.ts';
import { CLASSIFIER_FILE, recipe, type Exported } from './recipe.ts';

const HEADS = {
  mean: `A note is cut into windows. The last states of all their tokens, special and prompt tokens
included, are averaged and scaled to unit length, and \`${CLASSIFIER_FILE}\` turns that into logits.
Transformers' sequence heads read the pooler or one token instead, so do not load this as one.`,
  sequence: `The head is Transformers' own. A note too long for one window is cut into several, whose logits
are averaged by length.`,
  none: `Only the adapted encoder is here. The head that gives this task's answers runs only in Bedside.`,
};

const BLENDED = `In Bedside this model also mixes in a word-count baseline, which is not exported. The code above
gives the transformer's answers alone, without calibration, so some will differ from Bedside's. To export
the very answers that Bedside gives, train with \`--blend never\`.`;

const WHOLE = `This gives the probabilities of \`bedside predict --precision f32\`. Bedside's flags for doubtful and
unfamiliar notes are not exported.`;

export function exportedReadme(
  summary: ModelSummary,
  exported: Exported & { readonly isBlended: boolean },
): string {
  const { task, bases, options } = summary;
  const { format, head, isBlended } = exported;
  const base = `${literal(bases[0].name)} (SHA-256 ${bases[0].hash})`;
  const scores = head && scoresSection(summary);
  return `# A Bedside ${task} model, ${format === 'peft' ? 'as a PEFT adapter' : 'merged into its base'}

Trained by the ${String(options.method)} method on ${base}.${format === 'merged' ? ' That model’s licence covers these weights.' : ''}

## In Python

${HEADS[head ?? 'none']}

\`\`\`python
${recipe(summary, exported)}\`\`\`
${head ? `\n${isBlended ? BLENDED : WHOLE}\n` : ''}${scores ? `\n## Scores in Bedside\n\n${scores}\n` : ''}
## Limits

For research on notes like those that it was trained on. It is not a medical device. These files hold no
note, but weights can reflect their training data, so share them as your local rules allow.
`;
}
