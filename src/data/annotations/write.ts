export { writeBrat } from './brat-writer.ts';
export { writeConll } from './conll-writer.ts';
