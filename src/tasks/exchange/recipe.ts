/** The Python that gives an exported model's answers. */
import type { ModelSummary } from '../types.ts';

export const EXPORT_FORMATS = ['peft', 'merged'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const CLASSIFIER_FILE = 'classifier.safetensors';
export const LABELS_FILE = 'labels.json';

export interface Exported {
  readonly format: ExportFormat;
  /** Bedside's own, on the mean of the states, or Transformers'. Absent where only the encoder leaves. */
  readonly head: 'mean' | 'sequence' | undefined;
}

export function recipe(summary: ModelSummary, { format, head }: Exported): string {
  const { bases, options, multiLabel, labels } = summary;
  const type = head === 'sequence' ? 'AutoModelForSequenceClassification' : 'AutoModel';
  const base = format === 'peft' ? JSON.stringify(bases[0].name) : 'folder';
  const count = head === 'sequence' ? `, num_labels=${labels.length}` : '';
  const imports = [
    head && 'import json\n',
    'import torch',
    format === 'peft' && 'from peft import PeftModel',
    head === 'mean' && 'from safetensors.torch import load_file',
    `from transformers import ${type}, AutoTokenizer`,
  ];
  const loading = [
    `base = ${base}`,
    'tokenizer = AutoTokenizer.from_pretrained(base)',
    `body = ${type}.from_pretrained(base, dtype=torch.float32${count})`,
    `model = ${format === 'peft' ? 'PeftModel.from_pretrained(body, folder)' : 'body'}.eval()`,
    head && `labels = json.load(open(f"{folder}/${LABELS_FILE}", encoding="utf-8"))`,
    head === 'mean' && `head = load_file(f"{folder}/${CLASSIFIER_FILE}")`,
  ];
  const lines = (all: unknown[]): string => all.filter(Boolean).join('\n');
  const start = `${lines(imports)}\n\nfolder = "."\n${lines(loading)}\n`;
  if (!head) return start;
  const isVirtual = ['prompt', 'p-tuning', 'prefix'].includes(String(options.method));
  const virtual = isVirtual ? Number(options.promptLength) : 0;
  const logits =
    head === 'mean' ? MEAN_LOGITS : sequenceLogits(options.method === 'prefix' ? 0 : virtual);
  return `${start}

def windows(text):
    """The fewest even pieces that fit, each between the special tokens."""
    ids = tokenizer(text, add_special_tokens=False, verbose=False).input_ids
    special = tokenizer("").input_ids
    reserved = getattr(getattr(body.base_model, "embeddings", None), "padding_idx", -1) + 1
    size = min(${Number(options.window)}, body.config.max_position_embeddings - reserved - len(special)${virtual ? ` - ${virtual}` : ''})
    count = max(1, -(-len(ids) // size))
    for i in range(count):
        piece = special[:1] + ids[i * len(ids) // count : (i + 1) * len(ids) // count] + special[1:]
        inputs = {"input_ids": torch.tensor([piece]), "attention_mask": torch.ones(1, len(piece), dtype=torch.long)}
        if body.config.model_type == "longformer":
            inputs["global_attention_mask"] = (torch.arange(${options.method === 'prefix' || !virtual ? '' : `${virtual} + `}len(piece)) == 0).long()[None]
        yield inputs


@torch.no_grad()
def classify(text):
${logits}
    return dict(zip(labels, logits.${multiLabel ? 'sigmoid()' : 'softmax(0)'}.tolist()))
`;
}

const MEAN_LOGITS = `    states = torch.cat([model(**inputs).last_hidden_state[0] for inputs in windows(text)])
    embedding = torch.nn.functional.normalize(states.mean(0), dim=0)
    logits = head["weight"] @ embedding + head["bias"]`;

/** @param prompt The virtual tokens that lengthen each window. */
function sequenceLogits(prompt: number): string {
  return `    pieces = list(windows(text))
    lengths = torch.tensor([${prompt}.0 + inputs["input_ids"].numel() for inputs in pieces])
    logits = lengths @ torch.cat([model(**inputs).logits for inputs in pieces]) / lengths.sum()`;
}
