"""The benchmark of speed and memory, beside the peers: python -m models.benchmarks.speed DATA"""

from pathlib import Path

from models.benchmarks.data import benchmark_parser, read_text_set
from models.benchmarks.product import default_model_set
from models.benchmarks.speed.growth import print_latency_growth
from models.benchmarks.speed.memory import print_memory_over_keys
from models.benchmarks.speed.thread import print_latency_in_threads

PARTS = ("keys", "growth", "thread", "memory")
# The part `growth` types this many lines of email, and fills its documents with the others.
GROWTH_LINES = 30


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--lines", type=int, help="of email.txt (default: all)")
    parser.add_argument("--keys", type=int, default=200_000, help="for the part `memory`")
    parser.add_argument("--idle", type=int, default=60, help="seconds")
    parser.add_argument("--chart", type=Path, help="a PNG file to draw")
    options = parser.parse_args()
    email = [f"{line}\n" for line in read_text_set(options.data, "email")]
    if "memory" in options.parts:  # First, while this process holds nothing else.
        blogs = (options.data / "measure/hc-blogs.txt").read_text()
        print_memory_over_keys(default_model_set(options.model), blogs, options.keys)
    if "keys" in options.parts:
        # Its peers weigh more than all that the part `memory` measures, so they are imported only here.
        from models.benchmarks.speed.keys import print_key_latency

        print_key_latency(options.data, email[: options.lines], options.idle, options.chart)
    if "growth" in options.parts:
        print_latency_growth("".join(email[:GROWTH_LINES]), filler="".join(email[GROWTH_LINES:]))
    if "thread" in options.parts:
        print_latency_in_threads(email)


if __name__ == "__main__":
    main()
