"""The few-shot peers. Each gives its training time, its size, and its classes for the test notes."""

import tempfile
import time
from pathlib import Path

import torch
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer, get_linear_schedule_with_warmup

from encoder import LoraClassifier


def chunks(items, size):
    return [items[i : i + size] for i in range(0, len(items), size)]


def size(module, save):
    """The weights of `module` that train, and the bytes that `save` writes to a folder."""
    with tempfile.TemporaryDirectory() as folder:
        save(folder)
        files = [file for file in Path(folder).rglob("*") if file.is_file()]
        return {
            "parameters": sum(t.numel() for t in module.parameters() if t.requires_grad),
            "bytes": sum(file.stat().st_size for file in files),
        }


def lora(folder, texts, labels, test, setting):
    torch.manual_seed(setting["seed"])
    start = time.perf_counter()
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = LoraClassifier(
        folder, max(labels) + 1, setting["rank"], setting["alpha"], setting["dropout"]
    )
    cut = {"truncation": True, "max_length": setting["longest"]}
    ids = tokenizer(texts, **cut)["input_ids"]
    optimiser = model.optimiser(setting["rate"])
    steps = setting["epochs"] * len(chunks(ids, setting["batch"]))
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    model.train()
    for _ in range(setting["epochs"]):
        for batch in chunks(torch.randperm(len(ids)).tolist(), setting["batch"]):
            inputs = tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="pt")
            cross_entropy(model(inputs), torch.tensor([labels[i] for i in batch])).backward()
            model.step(optimiser)
            schedule.step()
    seconds = time.perf_counter() - start

    model.eval()
    with torch.inference_mode():
        logits = [
            model(tokenizer(batch, padding=True, return_tensors="pt", **cut))
            for batch in chunks(test, 4)
        ]

    def save(to):
        model.encoder.save_pretrained(to)
        torch.save(model.head.state_dict(), Path(to, "head.pt"))

    predicted = torch.cat(logits).argmax(1).tolist()
    return {"seconds": seconds, "predicted": predicted, **size(model, save)}


def setfit(folder, texts, labels, test, setting):
    start = time.perf_counter()
    model = SetFitModel.from_pretrained(folder, device="cpu")
    model.normalize_embeddings = True
    model.model_head.set_params(C=setting["strength"], max_iter=1000)
    model.model_body.max_seq_length = setting["longest"]
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            output_dir=scratch,
            batch_size=setting["batch"],
            num_iterations=setting["iterations"],
            body_learning_rate=setting["rate"],
            max_length=setting["longest"],
            seed=setting["seed"],
            save_strategy="no",
            report_to="none",
            show_progress_bar=False,
        )
        notes = Dataset.from_dict({"text": texts, "label": labels})
        Trainer(model=model, args=arguments, train_dataset=notes).train()
    seconds = time.perf_counter() - start
    predicted = model.predict(test, batch_size=4).tolist()
    return {"seconds": seconds, "predicted": predicted, **size(model.model_body, model.save_pretrained)}
