/**
 * Finds the mentions that a row does not mark. Other rows on the same sentence would give them, but
 * then a row's answer would depend on what else is in its file.
 */
import { groupBy } from '../../../group-by.ts';
import { ownerOf, type Pause } from '../../classify/baseline-terms.ts';
import { CueModel, Cues, type CueExample } from './cue-model.ts';
import type { Pair } from './marked.ts';
import { tokensIn, tokensOf, withoutIdentifiers, type Token } from './words.ts';

/** Tokens to learn from. */
const MOST_TOKENS = 200_000;
const PIECE = 4;

export function isMention(spotter: CueModel, tokens: readonly Token[], at: number): boolean {
  const [outside, inside] = spotter.logits(spotter.cues.row(cuesOf(tokens, at)));
  return inside > outside;
}

export async function fitSpotter(pairs: readonly Pair[], pause: Pause): Promise<CueModel> {
  const texts: Pair[] = [];
  const marks: { tokens: Token[]; inside: Uint8Array }[] = [];
  let total = 0;
  for (const same of groupBy(pairs, ({ text }) => text).values()) {
    if (total > MOST_TOKENS) break;
    const tokens = tokensOf(same[0].text);
    const inside = new Uint8Array(tokens.length);
    for (const span of same.flatMap(({ spans }) => spans)) {
      const { start, end } = tokensIn(tokens, span);
      inside.fill(1, start, end);
    }
    texts.push(same[0]);
    marks.push({ tokens, inside });
    total += tokens.length;
  }
  const cues = await Cues.shared(
    groupBy(texts, ownerOf).values(),
    ({ text }) => tokensOf(withoutIdentifiers(text)).flatMap((_, at, all) => cuesOf(all, at)),
    pause,
  );
  const examples: CueExample[] = [];
  for (const { tokens, inside } of marks) {
    inside.forEach((label, at) => examples.push({ row: cues.row(cuesOf(tokens, at)), label }));
    await pause();
  }
  return CueModel.fit(cues, 2, examples, pause);
}

function cuesOf(tokens: readonly Token[], at: number): string[] {
  const near = (offset: number): string => tokens[at + offset]?.plain ?? '';
  const spelt = [...`#${near(0)}#`];
  const shape = tokens[at].written
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\p{N}+/gu, '0')
    .replace(/\p{Lo}+/gu, 'x');
  return [
    `word ${near(0)}`,
    `shape ${shape} ${Math.min(spelt.length >> 1, 6)}`,
    `ending ${spelt.slice(-3).join('')}`,
    `after ${near(-1)}`,
    `before ${near(1)}`,
    `follows ${near(-1)} ${near(0)}`,
    `leads ${near(0)} ${near(1)}`,
    ...spelt.slice(PIECE - 1).map((_, i) => `piece ${spelt.slice(i, i + PIECE).join('')}`),
  ];
}
