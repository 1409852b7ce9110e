"""A learner's errors in a clause: the verb's form, a missing or extra part, the order of words, and punctuation."""

from assistant.correction.grammar import tags
from assistant.english.time_cues import has_past_cue
from assistant.english.word_forms import WordForm, in_form
from models.tagger.error import Error, Learner, MakeError, Typed, added_before, left_out, replaced, unchanged
from models.tagger.syntax import Token

_SUBJECTS = ("nsubj", "nsubjpass")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_QUESTION_WORDS = ("what", "where", "when", "why", "how", "who", "which")
_PRESENT_OF_PAST = {
    "was": "is",
    "were": "are",
    "wasn't": "isn't",
    "weren't": "aren't",
    "didn't": "don't",
    "had": "have",
}
_MOST_SUBJECT_TOKENS = 4
# A comma seldom follows one of these, except in a learner's text.
_BEFORE_STRAY_COMMA = ("although", "because", "but", "that", "and", "as", "if", "think", "believe", "is", "are")
# For each form of a verb, its tag and the forms that are written in its place.
_WRONG_VERB_FORMS = {
    "VB": (WordForm.PLAIN_VERB, [WordForm.PRESENT_PARTICIPLE, WordForm.SINGULAR_VERB, WordForm.PAST]),
    "VBG": (WordForm.PRESENT_PARTICIPLE, [WordForm.PLAIN_VERB] * 4 + [WordForm.PAST_PARTICIPLE]),
    "VBN": (WordForm.PAST_PARTICIPLE, [WordForm.PLAIN_VERB] * 3 + [WordForm.PAST, WordForm.PRESENT_PARTICIPLE]),
}


def disagreement(token: Token, learner: Learner) -> Error | None:
    if token.key == "am":
        return replaced(token, learner.random.choice(["is", "are"]), tags.put("am"))
    if token.part == "VBZ" or token.key in ("was", "wasn't"):
        return learner.misformed(token, [WordForm.PLURAL_VERB], WordForm.SINGULAR_VERB)
    if token.part == "VBP" or token.key in ("were", "weren't"):
        return learner.misformed(token, [WordForm.SINGULAR_VERB], WordForm.PLURAL_VERB)
    return None


def distant_disagreement(token: Token, learner: Learner) -> Error | None:
    """Agreement fails far more often where the subject is no pronoun."""
    previous = token.beside(-1)
    return disagreement(token, learner) if previous and previous.part != "PRP" else None


def wrong_plain_verb(token: Token, learner: Learner) -> Error | None:
    return _wrong_verb_form(token, learner) if token.part == "VB" else None


def wrong_participle(token: Token, learner: Learner) -> Error | None:
    return _wrong_verb_form(token, learner) if token.part in ("VBG", "VBN") else None


def _wrong_verb_form(token: Token, learner: Learner) -> Error | None:
    tag, wrong_forms = _WRONG_VERB_FORMS[token.part]
    return learner.misformed(token, wrong_forms, tag)


def wrong_tense(token: Token, learner: Learner) -> Error | None:
    """As in "I see him yesterday" and "I have seen him yesterday"."""
    if token.part != "VBD" or not has_past_cue([each.key for each in token.sentence]):
        return None
    if token.key in _PRESENT_OF_PAST:
        return replaced(token, _PRESENT_OF_PAST[token.key], WordForm.PAST)
    plain = in_form(token.key, WordForm.PLAIN_VERB, learner.lexicon)
    if not plain or token.role == "aux":
        return None
    is_singular = _has_singular_subject(token)
    participle = in_form(plain[0], WordForm.PAST_PARTICIPLE, learner.lexicon) or plain
    perfect = [Typed("has" if is_singular else "have", tags.MERGE_TO_PAST), Typed(participle[0])]
    with_s = in_form(plain[0], WordForm.SINGULAR_VERB, learner.lexicon) if is_singular else plain
    present = [replaced(token, form, WordForm.PAST) for form in (*plain, *with_s)]
    return learner.random.choice([*present, *present, Error(token.index, token.index + 1, perfect)])


def present_among_pasts(token: Token, learner: Learner) -> Error | None:
    """As in "She opened the door and walk in"."""
    is_joined_to_past = token.role == "conj" and token.head is not None and token.head.part == "VBD"
    if token.part != "VBD" or not is_joined_to_past or token.lemma == "be":
        return None
    return learner.misformed(token, [WordForm.PLAIN_VERB], WordForm.PAST)


def present_for_perfect(token: Token, learner: Learner) -> Error | None:
    """As in "I live here since May"."""
    participle = token.beside(1)
    if token.key not in ("have", "has") or not participle or participle.part != "VBN":
        return None
    if all(each.key != "since" for each in token.sentence):
        return None
    present = participle.lemma
    if present == "be":
        present = "am" if token.key_at(-1) == "i" else "are"
    if token.key == "has":
        present = min(in_form(present, WordForm.SINGULAR_VERB, learner.lexicon), default=present)
    return Error(token.index, token.index + 2, [Typed(present, tags.SPLIT_TO_PERFECT)])


def infinitive_for_gerund(token: Token, learner: Learner) -> Error | None:
    if token.part != "VBG" or token.role not in ("xcomp", "pcomp") or token.key_at(-1) == "to":
        return None
    return Error(token.index, token.index + 1, [Typed("to", tags.MERGE_TO_GERUND), Typed(token.lemma)])


def infinitive_after_verb(token: Token, learner: Learner) -> Error | None:
    """As in "I enjoy to swim", which is much commoner than after a preposition."""
    return infinitive_for_gerund(token, learner) if token.role == "xcomp" else None


def gerund_for_infinitive(token: Token, learner: Learner) -> Error | None:
    gerunds = in_form(token.key_at(1), WordForm.PRESENT_PARTICIPLE, learner.lexicon) if token.part == "TO" else ()
    return Error(token.index, token.index + 2, [Typed(gerunds[0], tags.SPLIT_TO_INFINITIVE)]) if gerunds else None


def missing_to(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.part == "TO" else None


def extra_to(token: Token, learner: Learner) -> Error | None:
    """As in "must to go" and "let him to go"."""
    if token.part != "VB" or (token.children("aux") and not any(each.part == "MD" for each in token.children("aux"))):
        return None
    is_governed = token.role == "ccomp" or bool(token.children("aux"))
    return added_before(token, "to") if is_governed else None


def missing_be(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.lemma == "be" and token.index else None


def extra_be(token: Token, learner: Learner) -> Error | None:
    """As in "I am agree", "it was happened" and "it will be happen"."""
    if token.lemma == "be" or token.role in ("aux", "auxpass") or not token.index:
        return None
    if token.part == "VB":
        return added_before(token, "be")
    if token.part == "VBD":
        return added_before(token, learner.random.choice(["was", "is"] if _has_singular_subject(token) else ["were"]))
    if token.part == "VBP":
        return added_before(token, "am" if token.key_at(-1) == "i" else "are")
    return added_before(token, "is") if token.part == "VBZ" else None


def missing_auxiliary(token: Token, learner: Learner) -> Error | None:
    """As in "Where you live?" and "I been there"."""
    is_auxiliary = token.role == "aux" and token.lemma in ("do", "have")
    return left_out(token) if is_auxiliary and token.index else None


def not_without_do(token: Token, learner: Learner) -> Error | None:
    if token.key not in ("don't", "doesn't", "didn't") or not token.index:
        return None
    return Error(token.index, token.index + 1, [Typed("not", gap_tag=tags.insert(token.key.removesuffix("n't")))])


def missing_subject(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.key == "it" and token.role in _SUBJECTS else None


def missing_relative(token: Token, learner: Learner) -> Error | None:
    """As in "There are many people think so"."""
    if token.role not in _SUBJECTS or not token.head or token.head.role != "relcl" or token.key_at(-1) == ",":
        return None
    return left_out(token, "that" if token.key == "which" else token.key)


def doubled_subject(token: Token, learner: Learner) -> Error | None:
    """As in "My brother he lives here"."""
    if token.role not in _SUBJECTS or not token.part.startswith("NN"):
        return None
    verb = token.phrase()[-1].beside(1)
    if not verb or verb.part not in _FINITE:
        return None
    return added_before(verb, "they" if token.part.endswith("S") else learner.random.choice(["it", "it", "he", "she"]))


def uninverted_question(token: Token, learner: Learner) -> Error | None:
    """As in "Where she is going?"."""
    is_question = token.sentence[-1].key == "?" and token.sentence[0].key in _QUESTION_WORDS
    subject = _subject_beside(token, 1) if is_question and token.part in _FINITE and token.index else []
    if not subject:
        return None
    typed = [*map(unchanged, subject), Typed(token.text, tags.MOVE_LEFT)]
    return Error(token.index, subject[-1].index + 1, typed)


def inverted_statement(token: Token, learner: Learner) -> Error | None:
    """As in "I know where is she"."""
    is_auxiliary = token.part in _FINITE and (token.lemma == "be" or token.role == "aux")
    subject = _subject_beside(token, -1) if is_auxiliary else []
    if not subject or subject[0].key_at(-1) not in _QUESTION_WORDS or subject[0].index == 1:
        return None
    return Error(subject[0].index, token.index + 1, [Typed(token.text, tags.MOVE_RIGHT), *map(unchanged, subject)])


def missing_comma(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.key == "," else None


def extra_comma(token: Token, learner: Learner) -> Error | None:
    previous = token.beside(-1)
    if not previous or not previous.text.isalpha() or not token.text.isalpha():
        return None
    follows_noun = previous.part.startswith("NN") and token.part in _FINITE
    is_likely_place = follows_noun or token.key == "that" or previous.key in _BEFORE_STRAY_COMMA
    return added_before(token, ",") if is_likely_place else None


def missing_hyphen(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.part == "HYPH" else None


def _has_singular_subject(verb: Token) -> bool:
    subjects = verb.children(*_SUBJECTS)
    return any(subject.part in ("NN", "NNP") or subject.key in ("he", "she", "it") for subject in subjects)


def _subject_beside(auxiliary: Token, side: int) -> list[Token]:
    """Returns the auxiliary verb's subject, if that is short and stands right after it (1) or before it (-1)."""
    verb = auxiliary.head if auxiliary.role in ("aux", "auxpass") and auxiliary.head else auxiliary
    for subject in verb.children(*_SUBJECTS):
        phrase = subject.phrase()
        nearest = phrase[0] if side > 0 else phrase[-1]
        if nearest is auxiliary.beside(side) and len(phrase) <= _MOST_SUBJECT_TOKENS:
            return phrase
    return []


# Each kind of error, with the share of its chances at which a usual learner makes it.
CLAUSE_ERRORS: dict[MakeError, float] = {
    disagreement: 0.05,
    distant_disagreement: 0.11,
    wrong_plain_verb: 0.06,
    wrong_participle: 0.13,
    wrong_tense: 0.35,
    present_among_pasts: 0.15,
    present_for_perfect: 0.4,
    infinitive_for_gerund: 0.04,
    infinitive_after_verb: 0.2,
    gerund_for_infinitive: 0.025,
    missing_to: 0.06,
    extra_to: 0.03,
    missing_be: 0.05,
    extra_be: 0.02,
    missing_auxiliary: 0.1,
    not_without_do: 0.08,
    missing_subject: 0.07,
    missing_relative: 0.16,
    doubled_subject: 0.02,
    uninverted_question: 0.2,
    inverted_statement: 0.2,
    missing_comma: 0.2,
    extra_comma: 0.018,
    missing_hyphen: 0.3,
}
