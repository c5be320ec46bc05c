"""Extractive question answering in PyTorch, as in Transformers' SQuAD scripts, and SQuAD's scores.

The tokenizer cuts the windows, the answer is the span with the greatest sum of start and end logits
in any window, and it is widened to whole words as the question-answering pipeline did.
"""

import re
import string
from collections import Counter
from typing import NamedTuple

import numpy as np
import torch
from transformers.pipelines.document_question_answering import select_starts_ends


class Window(NamedTuple):
    encoding: object
    context: list[int]
    logits: torch.Tensor


def read_windows(model, tokenizer, question, text, window=384, overlap=128):
    batch = tokenizer(
        question.strip(), text, truncation="only_second", max_length=window, stride=overlap, return_overflowing_tokens=True
    )
    for i, encoding in enumerate(batch.encodings):
        inputs = {name: torch.tensor([batch[name][i]]) for name in tokenizer.model_input_names if name in batch}
        with torch.inference_mode():
            output = model(**inputs)
        context = [row for row, sequence in enumerate(encoding.sequence_ids) if sequence == 1]
        yield Window(encoding, context, torch.stack([output.start_logits[0], output.end_logits[0]], 1))


def best_span(window, answer_tokens=30, whole_words=True):
    encoding, context, logits = window
    excluded = np.ones(len(logits), int)
    excluded[[0, *context]] = 0
    starts, ends = logits.double().numpy().T[:, None]
    (first,), (last,), (score,), _ = select_starts_ends(starts, ends, excluded, None, max_answer_len=answer_tokens)

    def characters(row):
        return encoding.word_to_chars(encoding.token_to_word(row), 1) if whole_words else encoding.offsets[row]

    strength = (logits[first, 0] + logits[last, 1]).item()
    return {
        "start": characters(first)[0],
        "end": characters(last)[1],
        "score": float(score),
        "strength": strength,
        "margin": strength - logits[0].sum().item(),
    }


def answer(model, tokenizer, question, text):
    spans = [best_span(window) for window in read_windows(model, tokenizer, question, text)]
    best = max(spans, key=lambda span: span["strength"])
    return {**best, "text": text[best["start"] : best["end"]]}


def words_of(text):
    kept = "".join(character for character in text.lower() if character not in string.punctuation)
    return re.sub(r"\b(a|an|the)\b", " ", kept).split()


def squad_scores(given, right):
    """As SQuAD 2.0's evaluation script. No answer is an empty text, or an empty list."""
    given = words_of(given)
    truths = [words for words in map(words_of, right) if words] or [[]]

    def f1(truth):
        shared = sum((Counter(given) & Counter(truth)).values())
        return 2 * shared / (len(given) + len(truth)) if given and truth else float(given == truth)

    return {"exactMatch": float(given in truths), "f1": max(map(f1, truths))}
