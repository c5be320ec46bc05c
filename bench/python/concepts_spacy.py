"""spaCy's PhraseMatcher and medspaCy's ConText, as their documentation sets them up."""

import time

import spacy
from spacy.matcher import PhraseMatcher
from spacy.util import filter_spans

state = {}


def load(concepts, texts):
    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for concept in concepts:
        matcher.add(concept["code"], list(nlp.tokenizer.pipe(concept["terms"])))
    state.update(nlp=nlp, matcher=matcher, texts=texts)


def match():
    """From text to the longest spans that do not overlap."""
    start = time.perf_counter()
    spans = 0
    for doc in state["nlp"].tokenizer.pipe(state["texts"]):
        spans += len(filter_spans(state["matcher"](doc, as_spans=True)))
    return {"seconds": time.perf_counter() - start, "value": spans}


def negated(notes):
    """For each span of each note, whether the default rules negate it."""
    import medspacy
    from loguru import logger

    logger.disable("PyRuSH")
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer", "medspacy_pyrush"])
    context = nlp.add_pipe("medspacy_context", config={"input_span_type": "group"})
    answers = []
    for note in notes:
        with nlp.select_pipes(disable=["medspacy_context"]):
            doc = nlp(note["text"])
        doc.spans["medspacy_spans"] = [
            doc.char_span(span["start"], span["end"], span["label"], alignment_mode="expand")
            for span in note["spans"]
        ]
        context(doc)
        answers.append([bool(span._.is_negated) for span in doc.spans["medspacy_spans"]])
    return answers
