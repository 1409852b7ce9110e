"""typing-assistant guard"""

from argparse import Namespace

from assistant.cli.parts import chosen_parts
from assistant.cli.streams import checked_text, serve
from assistant.correction.corrector import Corrector
from assistant.correction.rewrite import judge_rewrite, worst
from assistant.errors import UserError

# Aligning two texts takes more than linear time. This is about thirty pages.
MOST_CHARACTERS = 100_000


def run(options: Namespace) -> int:
    given = sum(text is not None for text in (options.typed, options.proposed))
    if given != (0 if options.jsonl else 2):
        raise UserError("Give both TYPED and PROPOSED, or else --jsonl with neither.")
    corrector = chosen_parts(options).corrector
    if options.jsonl:
        return serve(lambda request: _judge(corrector, request.text("typed"), request.text("proposed")))
    answer = _judge(corrector, checked_text(options.typed, "TYPED"), checked_text(options.proposed, "PROPOSED"))
    print(f"{answer['verdict']}: {answer['reason']}")
    return 0


def _judge(corrector: Corrector, typed: str, proposed: str) -> dict[str, str]:
    if max(len(typed), len(proposed)) > MOST_CHARACTERS:
        raise UserError(f"The guard takes texts of up to {MOST_CHARACTERS:,} characters. Split this one.")
    verdict, reason = worst(judge_rewrite(corrector, typed, proposed))
    return {"verdict": verdict, "reason": reason}
