"""The command `typing-assistant guard`, which gives the verdict on a rewrite from any source."""

from argparse import Namespace

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.streams import checked_text, serve_json_lines
from assistant.correction.corrector import Corrector
from assistant.correction.rewrite import judge_rewrite, worst
from assistant.errors import UserError

# Aligning two texts takes more than linear time. This is about thirty pages.
MOST_CHARACTERS = 100_000


def run(options: Namespace) -> int:
    _check_arguments(options)
    corrector = load_chosen_models(options).corrector
    if options.jsonl:
        return serve_json_lines(lambda request: _judge(corrector, request.text("typed"), request.text("proposed")))
    typed = checked_text(options.typed, "TYPED")
    proposed = checked_text(options.proposed, "PROPOSED")
    answer = _judge(corrector, typed, proposed)
    print(f"{answer['verdict']}: {answer['reason']}")
    return 0


def _check_arguments(options: Namespace) -> None:
    are_given = [options.typed is not None, options.proposed is not None]
    is_valid = not any(are_given) if options.jsonl else all(are_given)
    if not is_valid:
        raise UserError("Give both TYPED and PROPOSED, or else --jsonl with neither.")


def _judge(corrector: Corrector, typed: str, proposed: str) -> dict[str, str]:
    if max(len(typed), len(proposed)) > MOST_CHARACTERS:
        raise UserError(f"The guard takes texts of up to {MOST_CHARACTERS:,} characters. Split this one.")
    verdict, reason = worst(judge_rewrite(corrector, typed, proposed))
    return {"verdict": verdict, "reason": reason}
