/** What the loaders of all kinds of tokenizer share. */
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import type { AddedToken } from './added-tokens.ts';
import { MAX_ID, type ConfigFile } from './formats.ts';

/** Gathers the added tokens: tokenizer.json's, then tokenizer_config.json's, then the special ones. */
export class Additions {
  private readonly byContent = new Map<string, AddedToken>();

  constructor(
    private readonly tokens: readonly string[],
    listed: readonly AddedToken[],
    config: ConfigFile,
    private readonly name: string,
  ) {
    for (const token of listed) this.byContent.set(token.content, token);
    for (const [id, token] of Object.entries(config.added_tokens_decoder)) {
      this.byContent.set(token.content, { ...token, id: Number(id) });
    }
  }

  /** Has a token matched whole, if the checkpoint knows it. */
  special(content: string, lstrip = false): number | undefined {
    const id = this.byContent.get(content)?.id ?? this.tokens.lastIndexOf(content);
    if (id < 0) return undefined;
    if (!this.byContent.has(content)) {
      const flags = { normalized: false, single_word: false, lstrip, rstrip: false };
      this.byContent.set(content, { id, content, ...flags });
    }
    return id;
  }

  required(content: string): number {
    const id = this.special(content);
    if (id !== undefined) return id;
    throw new UserError(
      `The vocabulary of ${this.name} has no ${content} token; fetch the model again.`,
    );
  }

  all(): AddedToken[] {
    return [...this.byContent.values()];
  }
}

export function parse<T>(schema: z.ZodType<T>, text: string, file: string, name: string): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw damaged(file, name);
  }
}

export function byId(vocabulary: Record<string, number>, file: string, name: string): string[] {
  const keys = Object.keys(vocabulary);
  const tokens = new Array<string>(keys.length);
  for (const token of keys) {
    const id = vocabulary[token];
    if (!Number.isInteger(id) || id < 0 || id > MAX_ID) throw damaged(file, name);
    tokens[id] = token;
  }
  return tokens;
}

export function lines(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

export function damaged(file: string, name: string): UserError {
  return new UserError(`${file} in ${name} is damaged or cut off; fetch the model again.`);
}

export function unsupported(name: string, kind: string): UserError {
  return new UserError(
    `The tokenizer of ${name} (${kind}) is not one that Bedside reads; choose a model with BERT's WordPiece, byte-level BPE or Llama's BPE.`,
  );
}
