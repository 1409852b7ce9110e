"""The words that the US and the UK spell differently."""

import re
from functools import cache

from assistant.storage.resources import rows

# Each pattern, in this order, is replaced by the string beside it. The comment is a word that it changes.
_DIALECT_PATTERNS = [
    (r"(?<=..)our", "or"),  # colour
    (r"^practis", "practic"),  # practise, before the next pattern makes a z of its s
    (r"(?<=...)([iy])s(?=e|ing|a)", r"\1z"),  # realise
    (r"(?<=..[tb])re(?=s?$)", "er"),  # centre
    (r"(?<=..[tb])r(?=ed$|ing$)", "er"),  # centred
    (r"(?<=..[aeiu])ll(?=ed|ing|er|or|ous|ment|ful|s?$)", "l"),  # travelled
    (r"[ao]e(?=..)", "e"),  # anaemia
    (r"(?<=..)ence(?=s?$|d$)", "ense"),  # defence
    (r"ogue", "og"),  # catalogue
    (r"mme(?=s?$)", "m"),  # programme
    (r"(?<=dg)e(?=ment)|(?<=..)e(?=able|ing)", ""),  # judgement, ageing
    (r"(?<=ward)s$|(?<=among)st$", ""),  # towards, amongst
    (r"(?<=earn|pell|burn|ream|poil|leap)ed$", "t"),  # learned
    (r"^grey", "gray"),
    (r"^tyre", "tire"),
    (r"^despatch", "dispatch"),
    (r"^scept", "skept"),
    (r"^enquir", "inquir"),
    (r"(?<=^mo)u(?=l[dt]|stach)", ""),  # mould
    (r"^alumini", "alumin"),
    (r"^cheque", "check"),
    (r"^mum(?=s?$|my)", "mom"),
]


@cache
def respellings(dialect: str) -> dict[str, str]:
    """Maps each word that is wrong in the dialect, "us" or "uk", to its spelling there. In "any", none is wrong."""
    if dialect == "any":
        return {}
    return {wrong: right for row_dialect, wrong, right in rows("words/dialects.txt") if row_dialect == dialect}


def without_dialect(key: str) -> str:
    """One string for the US and the UK spelling of a word. It serves to compare words, and need not be one."""
    for pattern, replacement in _compiled_patterns():
        key = pattern.sub(replacement, key)
    return key


@cache
def _compiled_patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in _DIALECT_PATTERNS]
