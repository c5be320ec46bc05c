import { foldWord } from '../lexicon/fold.ts';
import { isGrammar, isNeverTerm } from '../lexicon/ordinary.ts';

/** Those that the lexicon has no need to list, since none is spelt like a term. */
const LINKS: ReadonlySet<string> = new Set(
  `above across again against almost along already although always among another around because
  before being below between both cannot could despite done due during each either even ever
  every few following further having here hers however i including into itself just least less
  like many might much must neither never none often only onto other others own rather same
  several shall should since still their therefore these those though three through throughout
  thus toward towards under until upon versus very via vs well where whereas whether which while
  whom whose within without would yet your`.split(/\s+/),
);

/** Whether it is an English word that holds a sentence together, and so marks where a phrase ends. */
export function isFunctionWord(word: string): boolean {
  // "NO" may be nitric oxide, and "ALL" a leukaemia.
  if (/^\p{Lu}{2,3}$/u.test(word)) return false;
  const key = foldWord(word);
  return isGrammar(key) || isNeverTerm(key) || LINKS.has(word.toLowerCase());
}
