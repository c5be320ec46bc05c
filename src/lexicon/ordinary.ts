/** Words that lexicons list and notes mostly use in another sense. */
import { foldWord } from './fold.ts';

const keys = (words: string): Set<string> => new Set(words.trim().split(/\s+/).map(foldWord));

/** Never a term, even in capitals. */
const NEVER = keys('no not nor nil or and the of to in on is was has had he she his her yes');

/** A term only as an abbreviation, in its own capitals. */
const GRAMMAR = keys(`
  a about after all also am an any are as at be been but by can did do does for from go have him how
  if it its may me met more most my new now off old once one our out over per see so some such ten than
  that them then there they this too two up us use we were what when who why will with you
  mr mrs ms dr pt pts hr hrs min mins mg mcg ml mls mm cm kg cc dl bpm mmhg tds bd od qds prn etc pm ppd
`);

/** Left out of general vocabularies, which name foods, materials and the tops of their own trees. */
const EVERYDAY = keys(`
  act add age aid aim air amber amp ant apple arm art ash attention bad bag balance ball band banana bar
  base basil beam bean bed beef beer beet best bit blood body bone bore box boy cap capture car care carrot case
  cat cattle chalk change cheese cherry chest chicken child chocolate clam clove cocoa coconut cod coffee cold
  complete condition control cop corn cotton counter crab cup cure cut date day dead diagnosis diet dimension
  disease dish disorder dog don dot drug duck ear egg elm end essential evaluation examination
  eye face factor fad family fan fang fast fat father female fig finding fish fit focus follow food
  foot form fruit gas general gist glass goal gold good goose grape hand hat head heart help high hip
  history home honey hope hops horse ice illness impact increase inject issue job key kit lab lamb lap
  large lead leek left leg lemon level life light lime lip liver low lung male man mango map mat mate
  maximum medication medicine men mild milk mini moderate monitor mother mouse music negative neon
  net normal note oat olive onion orange pad pan pat patient pea peach pear pearl pen pet pin plan
  platelet plum pork positive potato present prep problem procedure process protein pump rabbit ram rat
  rate red report rest result rice right rye sad sage salt same sat saw service set severe sex sheep sign sit
  skin sleep small snail soy spot stable start state step stop study sugar support symptom syndrome
  system tab tap tar tea test therapy time tin tip today tomato top total treatment trout tuna turkey type unit
  veal visit water wed wee well wheat whey white wine wool work yeast
`);

/** Tests of the text before and after a word with two senses, which pass for the clinical one. */
const SENSES = new Map<string, (before: string, after: string) => boolean>(
  Object.entries({
    cold: (before: string, after: string) =>
      (/\b(?:a|bad|heavy|head|recent|frequent|coughs? (?:and|or))\s+$/i.test(before) ||
        /^\s+symptoms/i.test(after)) &&
      !/^[\s-]+(?:drink|compress|pack|day|night|morning|room|shower|bath|sweat|snare|knife|biopsy|nodule|feeling|sensation|foot|hand|leg|limb|wind|environment|water|weather|and clammy)/i.test(
        after,
      ),
    fit: (before: string, after: string) =>
      /\b(?:a|had|having|no|any|of|further|epileptic)\s+$/i.test(before) &&
      !/^\s+(?:and (?:well|healthy|active)|for|to|man|woman|young|note)\b/i.test(after),
    fall: (before: string, after: string) =>
      !/\b(?:the|this|last|next|to|not|will|may)\s+$/i.test(before) &&
      !/^\s+(?:in|of|asleep|within|below|into|under)\b/i.test(after),
    discharge: (before: string) =>
      /\b(?:no|any|or|purulent|bloody|watery|yellow|green|white|clear|thick|foul|offensive|some)\s+$/i.test(
        before,
      ),
    lead: (before: string, after: string) =>
      /\b(?:blood|serum)\s+$/i.test(before) || /^\s+(?:level|poison|toxic|exposure)/i.test(after),
    depression: (before: string) => !/\b(?:ST|PR|segment|respiratory|marrow)[\s-]+$/i.test(before),
    mass: (before: string) => !/\b(?:body|muscle|bone|ventricular|LV|molecular)\s+$/i.test(before),
    allergy: (_: string, after: string) => !/^\s*:/.test(after),
    stroke: (_: string, after: string) => !/^\s+volume/i.test(after),
  }).map(([word, test]) => [foldWord(word), test]),
);

export const isNeverTerm = (key: string): boolean => NEVER.has(key);
export const isGrammar = (key: string): boolean => GRAMMAR.has(key);
export const isEveryday = (key: string): boolean => EVERYDAY.has(key);
export const hasTwoSenses = (key: string): boolean => SENSES.has(key);

export function isClinicalSense(key: string, before: string, after: string): boolean {
  return SENSES.get(key)?.(before, after) ?? true;
}
