import random
from collections.abc import Iterator

POOL = "ant art tea tar rat red dot den net ten eat end toe tent ear dad ape pan".split()  # noqa: SIM905


def word_lists(longest: int = 6, each: int = 25) -> Iterator[list[str]]:
    sample = random.Random(0).sample
    return (sample(POOL, size) for size in range(1, longest + 1) for _ in range(each))
