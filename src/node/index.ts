/** What `import … from 'bedside'` gives: the core, and the means to use it with files in Node. */
export * from '../index.ts';
export type { Annotations, Question, Relation, Span } from '../data/annotations/types.ts';
export type { DateOrder, ReadOptions } from '../data/document.ts';
export type { WholeData } from '../data/read-whole.ts';
export { writeDocuments, type DocumentFormat } from '../data/write.ts';
export { historyOf, isUsable, type Case } from '../referrals/caseload.ts';
export { filesAt, openDataFile, readCaseloadFiles, readDocuments } from './data-file.ts';
export { openEngine } from './engine.ts';
export { readPeft, saveExport } from './exchange.ts';
export { nodeHost, type HostOptions } from './host.ts';
export { openLexiconFiles } from './lexicon-files.ts';
export { readModel, saveModel, type SaveOptions } from './saved-model.ts';
export { SweepFolder } from './sweep-folder.ts';
