"""export_onnx.py CHECKPOINT OUT: the encoder in f32, int8 and uint8, named as Transformers.js expects."""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


class States(torch.nn.Module):
    def __init__(self, folder):
        super().__init__()
        self.encoder = AutoModel.from_pretrained(folder, attn_implementation="eager")

    def forward(self, *inputs):
        return self.encoder(**dict(zip(INPUTS, inputs))).last_hidden_state


out = Path(sys.argv[2])
ids = torch.ones(2, 8, dtype=torch.long)
# With no padding in the example, the trace could leave the mask out.
mask = torch.ones_like(ids).tril(6)
torch.onnx.export(
    States(sys.argv[1]).eval(),
    (ids, mask, torch.zeros_like(ids)),
    out / "model.onnx",
    input_names=INPUTS,
    output_names=["last_hidden_state"],
    dynamic_axes={name: {0: "batch", 1: "tokens"} for name in [*INPUTS, "last_hidden_state"]},
    opset_version=17,
    dynamo=False,
)
for name, kind in [("quantized", QuantType.QInt8), ("uint8", QuantType.QUInt8)]:
    quantize_dynamic(
        out / "model.onnx",
        out / f"model_{name}.onnx",
        weight_type=kind,
        per_channel=True,
        reduce_range=True,
    )
