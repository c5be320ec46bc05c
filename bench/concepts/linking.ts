/**
 * How often a link by embedding is right. The mentions in half of BC5CDR's training abstracts, with
 * their MeSH codes, are the lexicon, and the phrases of the other half that it lacks are linked to it.
 */
import { CodePoints } from '../../src/data/annotations/offsets.ts';
import type { Document } from '../../src/data/document.ts';
import { Lexicon } from '../../src/lexicon/lexicon.ts';
import { openEngine } from '../../src/node/engine.ts';
import { Linker } from '../../src/tasks/concepts/linking.ts';
import { Job } from '../../src/tasks/job.ts';
import { MINILM } from '../harness/models.ts';

const THRESHOLDS = [0.7, 0.75, 0.8, 0.85, 0.9];

function phrasesOf(notes: readonly Document[]): { text: string; label: string; code: string }[] {
  const all = notes.flatMap(({ text, spans = [] }) =>
    spans.map(({ start, end, label, code = '' }) => {
      return { text: new CodePoints(text).slice(start, end), label, code };
    }),
  );
  const coded = all.filter(({ code }) => /^\w+$/.test(code));
  return [...new Map(coded.map((own) => [own.text.toLowerCase(), own])).values()];
}

/** A table, with its titles first. */
export async function linkingRows(
  notes: readonly Document[],
  threads: number,
): Promise<string[][]> {
  const [known, other] = [0, 1].map((half) => phrasesOf(notes.filter((_, i) => i % 2 === half)));
  const lexicon = new Lexicon(known.map((own) => ({ ...own, name: own.text, terms: [own.text] })));
  const unknown = other.filter(({ text }) => !lexicon.lookup(text));
  const codes = new Set(known.map(({ code }) => code));
  const linkable = unknown.filter(({ code }) => codes.has(code)).length;

  const engine = await openEngine({ device: 'cpu', threads });
  const links: { score: number; isRight: boolean; isThere: boolean }[] = [];
  try {
    const linker = new Linker(lexicon, (await engine.hold(MINILM)).checkpoint, 0);
    for (const [i, link] of (await linker.link(unknown, new Job())).entries()) {
      const phrase = unknown[i];
      const isThere = codes.has(phrase.code);
      if (link) links.push({ score: link.linkScore, isRight: link.code === phrase.code, isThere });
    }
  } finally {
    engine.close();
  }
  return [
    [
      'Threshold',
      `Right, of ${linkable}`,
      'Wrong',
      `Linked, of ${unknown.length - linkable} absent`,
    ],
    ...THRESHOLDS.map((threshold) => {
      const made = links.filter(({ score }) => score >= threshold);
      const right = made.filter(({ isRight }) => isRight).length;
      const there = made.filter(({ isThere }) => isThere).length;
      return [threshold, right, there - right, made.length - there].map(String);
    }),
  ];
}
