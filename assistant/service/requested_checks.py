"""The checks that the user asks for with a shortcut: of a sentence, of the whole field, or of one word."""

from collections.abc import Callable, Iterator, Sequence

from assistant.correction.fix import Fix
from assistant.correction.passages import find_passages
from assistant.protocol.snapshot import Snapshot
from assistant.service.model_set import ModelSet
from assistant.service.requests import SuggestionRequest, SuggestionResult, Unchecked
from assistant.text.edit import Edit
from assistant.text.prose import prose_words
from assistant.text.sentences import LINE_BREAKS, find_sentences, last_sentence_start
from assistant.text.words import begun_word, fold

# How many other spellings of a word are listed.
OTHER_SPELLINGS = 5


def check_sentence(models: ModelSet, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
    """Finds all the fixes of the sentence at the caret, or of the last one before it on its line."""
    text = request.snapshot.before + request.snapshot.after
    caret = len(request.snapshot.before)
    last_sentence = [(start, end) for start, end in find_sentences(text) if start <= caret][-1:]
    on_this_line = [(start, end) for start, end in last_sentence if set(text[end:caret]).isdisjoint(LINE_BREAKS)]
    return _check(models, request, on_this_line, lambda fixes: in_field(fixes, request.snapshot))


def check_field(models: ModelSet, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
    """Finds the fixes of every sentence. Letters at the end that are the start of a word are not taken for a slip."""
    snapshot = request.snapshot
    text = snapshot.before + snapshot.after
    begun = begun_word(snapshot.before)
    if begun and not snapshot.after.strip():
        best = models.predictor.predict(snapshot.before, 1).suggestions
        if best and fold(best[0].text).startswith(fold(begun)):
            text = snapshot.before.removesuffix(begun)
    sentences = list(find_sentences(text))
    return _check(models, request, sentences, lambda fixes: [fix.shifted(snapshot.offset) for fix in fixes])


def list_spellings(models: ModelSet, request: SuggestionRequest) -> SuggestionResult:
    """Finds other spellings of the word that is named, or else of the sentence's last unknown word, or of its last."""
    snapshot = request.snapshot
    text = snapshot.before + snapshot.after
    if request.word_start is None:
        sentence_start = last_sentence_start(snapshot.before)
        words = [word for word in prose_words(text) if sentence_start <= word.start <= len(snapshot.before)]
    else:
        words = [word for word in prose_words(text) if snapshot.offset + word.start == request.word_start]
    if not words:
        return SuggestionResult(request, unchecked=Unchecked.NO_TEXT)
    unknown = [word for word in words if models.is_unknown(word.text)]
    word = (unknown or words)[-1]
    spellings = models.corrector.spellings(text, word.start, OTHER_SPELLINGS)
    as_typed = Edit(snapshot.offset + word.start, word.text, word.text)
    return SuggestionResult(
        request, words=[edit.shifted(snapshot.offset) for edit in spellings], unknown=[as_typed] if unknown else []
    )


def in_field(fixes: Sequence[Fix], snapshot: Snapshot) -> list[Fix]:
    """Returns the fixes with positions that count from the field's start. A snapshot may begin inside a word."""
    return [fix.shifted(snapshot.offset) for fix in fixes if fix.edit.start or not snapshot.offset]


def _check(
    models: ModelSet,
    request: SuggestionRequest,
    sentences: Sequence[tuple[int, int]],
    placed: Callable[[Sequence[Fix]], list[Fix]],
) -> Iterator[SuggestionResult | None]:
    """Yields None after each sentence, so that a key can cut the check short, and then the result.

    `placed` gives the fixes their positions in the field.
    """
    snapshot = request.snapshot
    text = snapshot.before + snapshot.after
    start = sentences[0][0] if sentences else 0
    end = sentences[-1][1] if sentences else 0
    passages = list(find_passages(text[:end], start))
    english = [passage for passage in passages if not passage.is_foreign(models.lexicon)]
    if not english:
        yield SuggestionResult(request, unchecked=Unchecked.OTHER_LANGUAGE if passages else Unchecked.NO_TEXT)
        return
    fixes: list[Fix] = []
    for sentence_start, sentence_end in sentences:
        fixes += models.thorough_fixes(text[:sentence_end], sentence_start)
        yield None
    non_words = [fix for passage in english for fix in models.corrector.non_words(passage, fixes)]
    yield SuggestionResult(
        request,
        fixes=placed(fixes),
        checked=(snapshot.offset + start, snapshot.offset + end),
        unknown=[fix.edit for fix in placed(non_words)],
    )
