"""embed.py ENGINE FOLDER NOTES OUT BATCH: the work of `bedside embed`, as a whole command.

ENGINE is float32 or bfloat16 for PyTorch, or the path of an ONNX file.
"""

import json
import os
import sys
import time

import numpy as np
from tokenizers import Tokenizer


def load(engine, folder):
    """A function from a batch's inputs to its mean states. Imports only what the engine needs."""
    if engine.endswith(".onnx"):
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ["OMP_NUM_THREADS"])
        session = onnxruntime.InferenceSession(engine, options, ["CPUExecutionProvider"])

        def means(inputs):
            states = session.run(None, {**inputs, "token_type_ids": 0 * inputs["input_ids"]})[0]
            mask = inputs["attention_mask"][..., None].astype(np.float32)
            return (states * mask).sum(1) / mask.sum(1)

        return means

    import torch

    from encoder import load_encoder, mean_states

    encoder = load_encoder(folder, dtype=getattr(torch, engine))

    @torch.inference_mode()
    def means(inputs):
        return mean_states(encoder, {k: torch.from_numpy(v) for k, v in inputs.items()}).numpy()

    return means


def prepare(engine, folder, path):
    global means, tokenizer, notes
    means = load(engine, folder)
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    tokenizer.no_truncation()
    tokenizer.no_padding()
    with open(path, encoding="utf-8") as lines:
        notes = [json.loads(line) for line in lines]


def embed(batch, count=None):
    """The first `count` notes' vectors, and the seconds that they took."""
    start = time.perf_counter()
    ids = [each.ids for each in tokenizer.encode_batch([note["text"] for note in notes[:count]])]
    order = sorted(range(len(ids)), key=lambda i: len(ids[i]))
    vectors = [None] * len(ids)
    for first in range(0, len(order), batch):
        part = order[first : first + batch]
        longest = len(ids[part[-1]])
        padded = np.array([ids[i] + [0] * (longest - len(ids[i])) for i in part], np.int64)
        mask = np.array([np.arange(longest) < len(ids[i]) for i in part], np.int64)
        for i, mean in zip(part, means({"input_ids": padded, "attention_mask": mask})):
            vectors[i] = (mean / np.linalg.norm(mean)).tolist()
    return {"seconds": time.perf_counter() - start, "value": vectors}


if __name__ == "__main__":
    prepare(*sys.argv[1:4])
    with open(sys.argv[4], "w", encoding="utf-8") as out:
        for note, vector in zip(notes, embed(int(sys.argv[5]))["value"]):
            print(json.dumps({"id": note["id"], "embedding": vector}), file=out)
