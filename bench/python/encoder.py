"""The PyTorch model that the scripts share."""

import os

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModel


def load_encoder(folder, attention="sdpa", **options):
    threads = int(os.environ["OMP_NUM_THREADS"])
    torch.set_num_threads(threads)
    assert torch.get_num_threads() == threads, "PyTorch does not have its threads."
    return AutoModel.from_pretrained(
        folder, attn_implementation=attention, add_pooling_layer=False, **options
    )


def mean_states(encoder, inputs):
    states = encoder(**inputs).last_hidden_state
    mask = inputs["attention_mask"].unsqueeze(-1)
    return (states.float() * mask).sum(1) / mask.sum(1)


class LoraClassifier(torch.nn.Module):
    def __init__(self, folder, classes, rank, alpha, dropout):
        super().__init__()
        own = {} if dropout else {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        encoder = load_encoder(folder, **own)
        config = LoraConfig(
            r=rank, lora_alpha=alpha, lora_dropout=dropout, target_modules=["query", "value"]
        )
        self.encoder = get_peft_model(encoder, config)
        self.head = torch.nn.Linear(encoder.config.hidden_size, classes, bias=False)

    def forward(self, inputs):
        return self.head(mean_states(self.encoder, inputs))

    def optimiser(self, rate):
        trained = [tensor for tensor in self.parameters() if tensor.requires_grad]
        return torch.optim.AdamW(trained, lr=rate, weight_decay=0.01, fused=True)

    def step(self, optimiser):
        torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
        optimiser.step()
        optimiser.zero_grad()
