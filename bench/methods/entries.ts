/** The rows of the table of methods. */
import type { PeerName } from '../rows/few-shot-peers.ts';

export type Entry = { readonly title: string } & (
  { readonly flags: readonly string[] } | { readonly peer: PeerName }
);

const ours = (title: string, flags: string): Entry => ({
  title: `${title} (\`${flags}\`)`,
  flags: flags.split(' '),
});

export const ENTRIES: Readonly<Record<string, Entry>> = {
  lora: { title: '**LoRA, the default**', flags: [] },
  ia3: ours('IA³', '--method ia3'),
  prompt: ours('Prompt tuning', '--method prompt'),
  'p-tuning': ours('P-tuning', '--method p-tuning'),
  prefix: ours('Prefix tuning', '--method prefix'),
  template: ours('Template', '--method template'),
  'zero-shot': ours('Zero-shot', '--method template --shots 0'),
  setfit: ours('SetFit', '--method setfit'),
  head: ours('Head only', '--method head'),
  'full-2': ours('Two layers', '--method full --layers 2'),
  full: ours('All layers', '--method full'),
  baseline: ours('TF-IDF', '--method baseline'),
  'peer-lora': { title: 'PEFT LoRA, in Python', peer: 'lora' },
  'peer-setfit': { title: 'SetFit, in Python', peer: 'setfit' },
};
