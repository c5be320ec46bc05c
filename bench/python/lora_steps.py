"""PyTorch and PEFT's side of the training rows. The job is described in shared/lora-job.ts."""

import time

import peft
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer

from encoder import LoraClassifier


def prepare(folder, job, bf16):
    global model, optimiser, tokenizer, examples, autocast
    model = LoraClassifier(folder, job["classes"], job["rank"], job["alpha"], job["dropout"])
    optimiser = model.optimiser(job["rate"])
    tokenizer = AutoTokenizer.from_pretrained(folder)
    examples = job["examples"]
    autocast = torch.autocast("cpu", torch.bfloat16, enabled=bf16)
    return {"torch": torch.__version__, "peft": peft.__version__}


def collate(batch):
    ids = [[tokenizer.cls_token_id, *each["ids"], tokenizer.sep_token_id] for each in batch]
    inputs = tokenizer.pad({"input_ids": ids}, return_tensors="pt")
    return inputs, torch.tensor([each["label"] for each in batch])


def backward(inputs, labels):
    with autocast:
        loss = cross_entropy(model(inputs), labels)
    loss.backward()


def train(setting):
    """Seconds for one pass. A step adds up the gradients of `accumulate` batches."""
    size = setting["batch"]
    model.encoder.base_model.model.set_attn_implementation(setting["attention"])
    ordered = sorted(examples, key=lambda each: len(each["ids"]))
    batches = [collate(ordered[i : i + size]) for i in range(0, len(ordered), size)]
    model.train()
    start = time.perf_counter()
    for done, batch in enumerate(batches, 1):
        backward(*batch)
        if done % setting.get("accumulate", 1) == 0:
            model.step(optimiser)
    return time.perf_counter() - start


def gradient(state, count):
    """The adapter's gradient at Bedside's tensors, without dropout."""
    adapter = {key.replace(".default", ""): value for key, value in model.encoder.named_parameters()}
    tensors = {**adapter, "head": model.head.weight}
    for key, values in state.items():
        tensors[key].data.copy_(torch.tensor(values).view_as(tensors[key]))
    model.eval().zero_grad()
    backward(*collate(examples[:count]))
    return torch.cat([adapter[key].grad.flatten() for key in state if key != "head"]).tolist()
