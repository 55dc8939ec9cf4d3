"""What a user may choose about a fit. Lengths and probabilities default to the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from lawgit.errors import LawgitError

Start = Literal["both", "sentences", "ngrams"]

SHORTEST_IDEA, LONGEST_IDEA = 3, 200


@dataclass(frozen=True, kw_only=True)
class ReuseSettings:
    """`min_comments` is the least that an idea or a campaign needs; `init` is where ideas start.

    The passages in `ignore` are cut from every comment, and so are the letterheads and footers
    that lawgit finds, unless `keep_boilerplate` is set.
    """

    min_words: int = 5
    max_words: int = 45
    min_comments: int = 2
    max_ideas: int = 50_000
    match_probability: float = 0.8
    iterations: int = 6
    init: Start = "both"
    seed: int = 0
    ignore: Sequence[str] = ()
    keep_boilerplate: bool = False

    def __post_init__(self) -> None:
        ignore = [self.ignore] if isinstance(self.ignore, str) else self.ignore
        object.__setattr__(self, "ignore", tuple(ignore))
        rules = {
            f"--min-words and --max-words must be in order, from {SHORTEST_IDEA} to "
            f"{LONGEST_IDEA}": SHORTEST_IDEA <= self.min_words <= self.max_words <= LONGEST_IDEA,
            "--min-comments must be 2 or more": self.min_comments >= 2,
            "--max-ideas must be 1 or more": self.max_ideas >= 1,
            "--match-probability must be from 0.5 to 0.99": 0.5 <= self.match_probability <= 0.99,
            "--iterations must be 1 or more": self.iterations >= 1,
            "--init must be both, sentences or ngrams": self.init in get_args(Start),
            "--seed must be 0 or more": self.seed >= 0,
            "--ignore needs some words": all(any(map(str.isalnum, text)) for text in ignore),
        }
        for rule, holds in rules.items():
            if not holds:
                raise LawgitError(f"{rule}.")
