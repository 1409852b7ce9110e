"""The sets of words that the correction rules read. They are listed in resources/rules/word_sets.toml."""

from collections.abc import Mapping

from assistant.storage.resources import table

_LISTS = table("rules/word_sets.toml")


def words_named(name: str) -> frozenset[str]:
    """Returns the folded words that the file lists under this name."""
    return frozenset(_LISTS[name].split())


# The classes of words that several rules share. A set that one rule needs is named in that rule's file.
ARTICLES = words_named("articles")
DEMONSTRATIVES = words_named("demonstratives")
DETERMINERS = words_named("determiners")
THIRD_PERSON_SINGULAR_PRONOUNS = words_named("third-person-singular-pronouns")
OTHER_SUBJECT_PRONOUNS = words_named("other-subject-pronouns")
SUBJECT_PRONOUNS = THIRD_PERSON_SINGULAR_PRONOUNS | OTHER_SUBJECT_PRONOUNS
MODALS = words_named("modals")
FORMS_OF_BE = words_named("forms-of-be")
FORMS_OF_DO = words_named("forms-of-do")
FORMS_OF_HAVE = words_named("forms-of-have")
MODALS_AND_DO = MODALS | FORMS_OF_DO
COLLECTIVE_NOUNS = words_named("collective-nouns")
POSSESSIVES = words_named("possessives")
UNCOUNTABLE_NOUNS = words_named("uncountable-nouns")
MID_POSITION_ADVERBS = words_named("mid-position-adverbs")
NEVER_START_A_NOUN_PHRASE = words_named("never-start-a-noun-phrase")

# From "is" to "are", from "are" to "is", and from either to "am".
PLURAL_OF_AUXILIARY: Mapping[str, str] = _LISTS["plural-auxiliaries"]
SINGULAR_OF_AUXILIARY: Mapping[str, str] = {plural: singular for singular, plural in PLURAL_OF_AUXILIARY.items()}
FIRST_PERSON_OF_AUXILIARY: Mapping[str, str] = _LISTS["first-person-auxiliaries"]
AUXILIARIES = frozenset([*PLURAL_OF_AUXILIARY, *SINGULAR_OF_AUXILIARY])
