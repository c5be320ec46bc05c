"""The reference side of the question-answering benchmark."""

import torch
import transformers
from qa_reference import answer

state = {}


def load(folder):
    state["model"] = transformers.AutoModelForQuestionAnswering.from_pretrained(folder).eval()
    state["tokenizer"] = transformers.AutoTokenizer.from_pretrained(folder)
    return {"torch": torch.__version__, "transformers": transformers.__version__}


def ask(question, text):
    return answer(state["model"], state["tokenizer"], question, text)
