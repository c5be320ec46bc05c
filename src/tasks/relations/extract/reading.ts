/** Finds the spans of each passage, and then their values and links. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../../../model/batches.ts';
import { softmax } from '../../../train/logistic-math.ts';
import { lengthOf, type Note } from '../../concepts/passages.ts';
import { readRows, rowsOf, signatureOf } from '../../concepts/reading.ts';
import type { Job } from '../../job.ts';
import type { Found } from '../types.ts';
import { candidatesOf, type Candidate } from './candidates.ts';
import { readCut } from './cuts.ts';
import { likelySpans, likelyValues, type Likely } from './decode.ts';
import type { Classifiers } from './head.ts';
import type { Network, View } from './network.ts';
import { isInside, overlapping, stretchesOf, type Overlapping } from './passages.ts';
import { FAINT, fillRoles, type LikelyLink } from './roles.ts';

/** What has been found so far in one note. Its spans count words, and are in order of their ends. */
interface Finds {
  readonly note: Note;
  readonly spans: Likely[];
  readonly links: LikelyLink[];
}

type Piece = Overlapping & { readonly finds: Finds };

/** Candidates in one call of the link classifier, which bounds its memory. */
const MOST_CANDIDATES = 16_384;

/** Each text's spans and links, in code points. They do not depend on the other texts. */
export async function readGraphs(
  network: Network,
  texts: readonly string[],
  threshold: number,
  job: Job,
): Promise<Found[]> {
  const { encoder, habits, window } = network;
  const all: Finds[] = [];
  function* pieces(): Generator<Piece> {
    for (const text of texts) {
      const note = readCut(encoder.checkpoint.tokenizer, text, habits);
      const finds = { note, spans: [], links: [] };
      all.push(finds);
      for (const passage of overlapping(note, window, habits.reach)) yield { ...passage, finds };
    }
  }
  for (const batch of batches(pieces(), (piece) => rowsOf(encoder, piece))) {
    const views = batch.map((passage) => ({ passage }));
    for (const category of network.categories.keys()) {
      await looking(network, views, category, async (seen) => {
        await findSpans(network, seen, batch, category, threshold);
        if (network.anchored) return;
        const candidates = batch.map((piece) => candidatesIn(network, piece));
        await findLinks(network, seen, batch, candidates, threshold);
      });
    }
    if (network.anchored) await findAnchored(network, batch, threshold, job);
    const sizes = batch.map(
      ({ note, own }) => note.ends[own.end - 1] - (note.ends[own.start - 1] ?? 0),
    );
    await job.advance(sizes.reduce((sum, size) => sum + size));
  }
  return all.map((finds) =>
    graphFrom(finds, fillRoles(finds.links, habits.singles, threshold), threshold),
  );
}

function graphFrom({ note, spans }: Finds, links: readonly LikelyLink[], threshold: number): Found {
  // A span is at least as likely as any link to it.
  const scores = new Map(spans.map((span) => [span, span.score]));
  for (const { to, score } of links) scores.set(to, Math.max(score, scores.get(to) ?? 0));
  const kept = [...scores].filter(([, score]) => score >= threshold);
  const places = new Map(kept.map(([span], i) => [span, i]));
  const placeOf = (span: Likely): number => places.get(span) ?? 0;
  return {
    spans: kept.map(([span, score]) => {
      return { ...span, start: note.starts[span.start], end: note.ends[span.end - 1], score };
    }),
    relations: links.map((link) => ({ ...link, from: placeOf(link.from), to: placeOf(link.to) })),
  };
}

async function looking<T>(
  network: Network,
  views: readonly View[],
  category: number,
  use: (seen: Classifiers) => Promise<T>,
): Promise<T> {
  const held: Classifiers[] = [];
  tf.tidy(() => (held[0] = network.look(views, category)).words);
  return use(held[0]).finally(() => held[0].words.dispose());
}

function read(logits: () => Tensor2D): Promise<Float32Array[]> {
  return readRows(tf.tidy(logits));
}

async function findSpans(
  network: Network,
  seen: Classifiers,
  batch: readonly Piece[],
  category: number,
  threshold: number,
): Promise<void> {
  const stretches = batch.map((piece) => stretchesOf(piece, network.habits.widest));
  const [edges, paired] = await Promise.all([
    read(() => seen.edges()),
    read(() => seen.spans(stretches)),
  ]);
  const valued = batch.map((piece, i) => {
    const logits = {
      edges: edges.splice(0, lengthOf(piece.words)),
      paired: paired.splice(0, stretches[i].length),
    };
    const earlier = spansIn(piece);
    const own = likelySpans(network, category, piece, stretches[i], logits, earlier, threshold);
    const { spans } = piece.finds;
    const from = spans.findLastIndex(({ end }) => end <= piece.own.start) + 1;
    spans.push(...[...spans.splice(from), ...own].sort((a, b) => a.end - b.end));
    return own.filter(({ label }) => network.schema.attributes.some(({ type }) => type === label));
  });
  const spans = valued.flat();
  if (spans.length === 0) return;
  const logits = await read(() => seen.values(valued));
  spans.forEach((span, i) => Object.assign(span, likelyValues(network, span.label, logits[i])));
}

function spansIn(piece: Piece): Likely[] {
  const { spans } = piece.finds;
  const from = spans.findLastIndex(({ end }) => end <= piece.words.start) + 1;
  return spans.slice(from).filter((span) => isInside(span, piece));
}

function candidatesIn({ schema, allowed }: Network, piece: Piece): Candidate<Likely>[] {
  return candidatesOf(piece, spansIn(piece), schema, allowed);
}

async function findAnchored(
  network: Network,
  batch: readonly Piece[],
  threshold: number,
  job: Job,
): Promise<void> {
  const views = batch.flatMap((passage) => {
    const all = candidatesIn(network, passage);
    return [...new Set(all.map(({ from }) => from))].map((anchor) => {
      return { passage, anchor, candidates: all.filter(({ from }) => from === anchor) };
    });
  });
  for (const category of network.categories.keys()) {
    const own = views.filter(({ anchor }) => network.categoryOf(anchor.label) === category);
    for (const some of batches(own, ({ passage }) => rowsOf(network.encoder, passage))) {
      const [pieces, candidates] = [
        some.map((view) => view.passage),
        some.map((view) => view.candidates),
      ];
      await looking(network, some, category, (seen) =>
        findLinks(network, seen, pieces, candidates, threshold),
      );
      await job.advance();
    }
  }
}

async function findLinks(
  { labels, allowed }: Network,
  seen: Classifiers,
  pieces: readonly Piece[],
  candidates: readonly (readonly Candidate<Likely>[])[],
  threshold: number,
): Promise<void> {
  const all = candidates.flatMap((some, piece) => some.map((own) => ({ ...own, piece })));
  for (const some of batches(all, () => 1, MOST_CANDIDATES)) {
    const rows = await read(() =>
      seen.links(pieces.map((_, i) => some.filter(({ piece }) => piece === i))),
    );
    some.forEach(({ from, to, piece }, i) => {
      const own = allowed(from, to);
      const chances = softmax([
        rows[i][0],
        ...own.map((label) => rows[i][1 + labels.indexOf(label)]),
      ]);
      const best = own.reduce((most, _, k) => (chances[1 + k] > chances[1 + most] ? k : most), 0);
      const score = chances[1 + best] * to.score;
      if (score >= FAINT * threshold)
        pieces[piece].finds.links.push({ from, to, label: own[best], score });
    });
  }
}

/** From every classifier under every prompt, on the first passage of a text. */
export async function readSignature(network: Network, text: string): Promise<number[]> {
  const { encoder, habits, window, values } = network;
  const [passage] = overlapping(readCut(encoder.checkpoint.tokenizer, text, habits), window, 0);
  const stretches = stretchesOf(passage, 2);
  const [{ from, to }] = network.schema.links;
  const spans = [from, to].map((label, i) => ({ ...(stretches.at(-i) ?? stretches[0]), label }));
  const candidates = candidatesOf(passage, spans, network.schema, network.allowed);
  const parts: Float32Array[][] = [[], [], [], []];
  for (const category of network.categories.keys()) {
    await looking(network, [{ passage }], category, async (seen) => {
      parts[0].push(...(await read(() => seen.edges())));
      parts[1].push(...(await read(() => seen.spans([stretches]))));
      parts[2].push(...(await read(() => seen.links([candidates]))));
      if (values.names.length > 0) parts[3].push(...(await read(() => seen.values([stretches]))));
    });
  }
  return parts.flatMap((rows) => signatureOf(rows).map((value) => value / Math.sqrt(parts.length)));
}
