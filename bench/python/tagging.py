"""The span peer: Transformers' token classifier, tuned by PEFT's LoRA on sentences."""

import os
import re

import torch
from peft import LoraConfig, get_peft_model
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

WORD = re.compile(r"[^\W_]+|\S")
LONGEST = 128  # Words in one input.
IGNORED = -100


def sentences(text):
    """Each sentence as the offsets of its words."""
    found, words = [], []
    for word in WORD.finditer(text):
        if words:
            start, end = words[-1]
            gap = text[end : word.start()]
            stop = text[start:end] in ".?!" and gap and not word[0][0].islower()
            if stop or "\n" in gap or len(words) == LONGEST:
                found.append(words)
                words = []
        words.append(word.span())
    return found + [words] if words else found


def encode(tokenizer, text, words):
    """The ids, and the position of each word's first piece."""
    encoded = tokenizer([text[a:b] for a, b in words], is_split_into_words=True, truncation=True)
    firsts = {}
    for position, word in enumerate(encoded.word_ids()):
        if word is not None:
            firsts.setdefault(word, position)
    return encoded["input_ids"], firsts


def tags_of(words, spans, labels):
    """0 is outside; label k begins with 2k + 1 and goes on with 2k + 2. The longest span wins."""
    tags = [0] * len(words)
    for span in sorted(spans, key=lambda span: span["start"] - span["end"]):
        inside = [i for i, (a, b) in enumerate(words) if a < span["end"] and b > span["start"]]
        if not any(tags[i] for i in inside):
            for i in inside:
                tags[i] = 2 * labels.index(span["label"]) + (1 if i == inside[0] else 2)
    return tags


def spans_of(words, tags, labels):
    """As seqeval reads tags: a stray inside tag begins a span."""
    spans, before = [], None
    for (start, end), tag in zip(words, tags):
        label = labels[(tag - 1) // 2] if tag else None
        if tag and tag % 2 == 0 and label == before:
            spans[-1]["end"] = end
        elif tag:
            spans.append({"start": start, "end": end, "label": label})
        before = label
    return spans


def batches(rows, size):
    """Shuffled, with rows of like length together."""
    order = torch.randperm(len(rows)).tolist()
    order.sort(key=lambda i: len(rows[i][0]) // 4)
    cut = [order[i : i + size] for i in range(0, len(order), size)]
    return [[rows[i] for i in cut[at]] for at in torch.randperm(len(cut)).tolist()]


def lora(folder, train, test, setting):
    """Trains on the documents `train`, and gives the spans of each of the texts `test`."""
    torch.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    torch.manual_seed(setting["seed"])
    labels = sorted({span["label"] for document in train for span in document["spans"]})
    tokenizer = AutoTokenizer.from_pretrained(folder)
    base = AutoModelForTokenClassification.from_pretrained(folder, num_labels=2 * len(labels) + 1)
    config = LoraConfig(
        task_type="TOKEN_CLS",
        r=setting["rank"],
        lora_alpha=setting["alpha"],
        target_modules=["query", "key", "value", "dense"],
    )
    model = get_peft_model(base, config)

    rows = []
    for document in train:
        for words in sentences(document["text"]):
            ids, firsts = encode(tokenizer, document["text"], words)
            tags = tags_of(words, document["spans"], labels)
            targets = [IGNORED] * len(ids)
            for word, position in firsts.items():
                targets[position] = tags[word]
            rows.append((ids, targets))

    def padded(batch):
        return tokenizer.pad({"input_ids": [row[0] for row in batch]}, return_tensors="pt")

    trained = [tensor for tensor in model.parameters() if tensor.requires_grad]
    optimiser = torch.optim.AdamW(trained, lr=setting["rate"], weight_decay=0.01, fused=True)
    steps = setting["epochs"] * len(batches(rows, setting["batch"]))
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    model.train()
    for _ in range(setting["epochs"]):
        for batch in batches(rows, setting["batch"]):
            inputs = padded(batch)
            width = inputs["input_ids"].shape[1]
            targets = [row[1] + [IGNORED] * (width - len(row[1])) for row in batch]
            model(**inputs, labels=torch.tensor(targets)).loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    model = model.merge_and_unload().eval()
    rows = [
        (*encode(tokenizer, text, words), words, at)
        for at, text in enumerate(test)
        for words in sentences(text)
    ]
    predicted = [[] for _ in test]
    with torch.inference_mode():
        for batch in batches(rows, 32):
            best = model(**padded(batch)).logits.argmax(2).tolist()
            for (_, firsts, words, at), row in zip(batch, best):
                tags = [row[firsts[i]] if i in firsts else 0 for i in range(len(words))]
                predicted[at] += spans_of(words, tags, labels)
    return {"predicted": predicted}
