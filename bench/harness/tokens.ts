/** [CLS] and [SEP], which both sides compute and so both count. */
export const SPECIAL_TOKENS = 2;

export function countTokens(passages: readonly { readonly ids: number[] }[]): number {
  return passages.reduce((total, { ids }) => total + ids.length + SPECIAL_TOKENS, 0);
}
