/** Builds a tokenizer from a checkpoint's files, settling their disagreements as Transformers does. */
import { UserError } from '../errors.ts';
import { anyTokenizerFile, configFile } from './formats.ts';
import { bytePairsFromLists, pairsFromFile } from './load-pairs.ts';
import { loadWordPiece } from './load-word-piece.ts';
import { parse, unsupported } from './loading.ts';
import type { Tokenizer } from './tokenizer.ts';

/** The text of each file that the checkpoint has. */
export interface TokenizerFiles {
  /** tokenizer.json, which makes the lists below needless. */
  tokenizer?: string;
  /** tokenizer_config.json */
  config?: string;
  /** vocab.txt */
  vocabulary?: string;
  /** vocab.json */
  byteVocabulary?: string;
  /** merges.txt */
  merges?: string;
}

/** Classes that have the same files, but split words by other rules than BERT's or GPT-2's. */
const OTHER_CLASSES =
  /Japanese|Bertweet|Phobert|RoFormer|Esm|BioGpt|Herbert|Flaubert|XLMTok|OpenAIGPT|CLIP|Qwen/;

export function createTokenizer(files: TokenizerFiles, name: string): Tokenizer {
  const config = parse(configFile, files.config ?? '{}', 'tokenizer_config.json', name);
  if (config.tokenizer_class && OTHER_CLASSES.test(config.tokenizer_class)) {
    throw unsupported(name, config.tokenizer_class);
  }
  if (files.tokenizer !== undefined) {
    const file = parse(anyTokenizerFile, files.tokenizer, 'tokenizer.json', name);
    // Older files leave out the model's type.
    const { type, max_input_chars_per_word: longestWord, merges } = file.model;
    const kind = type ?? (merges ? 'BPE' : longestWord ? 'WordPiece' : 'other');
    if (kind === 'BPE') return pairsFromFile(file, config, name);
    if (kind === 'WordPiece') return loadWordPiece(file, config, name);
    throw unsupported(name, kind);
  }
  if (files.byteVocabulary !== undefined && files.merges !== undefined) {
    return bytePairsFromLists(files.byteVocabulary, files.merges, config, name);
  }
  if (files.vocabulary !== undefined) return loadWordPiece(files.vocabulary, config, name);
  throw new UserError(
    `${name} has no tokenizer.json or vocab.txt, nor vocab.json with merges.txt; add its tokenizer's files to it.`,
  );
}
