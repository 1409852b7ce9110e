"""The everyday adapter's file suits the checkpoint of `fast`, and the scripts around its recipe work."""

import math
from dataclasses import replace

import pytest
import torch

from assistant.lm.architectures.architecture import Checkpoint
from assistant.lm.runtime.layout import PRIMER
from models.training import lora, sample_news
from models.training.names_check import first_mentions


def checkpoint(stored, adapter):
    return Checkpoint(replace(stored.reference, adapter=adapter), stored.download)


def log_probabilities(checkpoint, pairs):
    """That of each word after its text, at full precision."""
    model = lora.load_model(checkpoint)
    tokenizer = lora.load_tokenizer(checkpoint)
    results = []
    for text, word in pairs:
        (token,) = tokenizer.encode(word, add_special_tokens=False).ids
        with torch.no_grad():
            logits = model(torch.tensor([tokenizer.encode(PRIMER + text, add_special_tokens=False).ids])).logits
        results.append(float(logits[0, -1].log_softmax(dim=0)[token]))
    return results


def test_the_adapter_is_small_and_makes_the_stock_phrases_of_mail_likelier(stored):
    tuned = checkpoint(stored, "everyday")
    assert tuned.adapter.stat().st_size <= 10_000_000
    pairs = [
        ("I look forward to hearing", " from"),
        ("Let me", " know"),
        ("Please call me if you have any", " questions"),
    ]
    gain = sum(log_probabilities(tuned, pairs)) - sum(log_probabilities(checkpoint(stored, ""), pairs))
    assert gain > math.log(2)


def test_news_is_sampled_without_its_dateline_and_no_file_is_overwritten(stored, tmp_path, monkeypatch):
    monkeypatch.setattr(lora, "obtain_base", lambda name: checkpoint(stored, ""))
    monkeypatch.setattr(sample_news, "SAMPLES_A_DATELINE", 8)
    monkeypatch.setattr(sample_news, "SAMPLE_TOKENS", 40)
    out = tmp_path / "news.txt"
    options = sample_news.parser().parse_args(["--out", str(out), "--datelines", "1"])
    sample_news.sample(options)
    text = out.read_text(encoding="utf-8")
    assert text.endswith(".\n")
    assert not text.startswith(sample_news.SECTIONS[0])
    with pytest.raises(FileExistsError):
        sample_news.sample(options)
    assert out.read_text(encoding="utf-8") == text


def test_a_name_is_asked_for_only_where_a_text_first_has_it():
    texts = ["Hi. Please ask Jeff on Monday. I trust Jeff."] * 10 + ["Ask Sara."]
    assert first_mentions(texts, name_count=5) == {"Jeff": ["Hi. Please ask "] * 10}
