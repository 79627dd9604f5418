"""Words for the cases of an exercise."""

from random import Random

# Real words for every way of starting and ending with these letters.
LETTERS = "adenrt"
POOL = """
    area aroma and acid ape apple acorn an air actor ant at
    data drama dad dried die dance den dawn door deer dot dust
    era extra end eyed eye eagle even earn ear error eat east
    nova ninja nod need nose nine noon nun near nor net night
    rota rumba red road rope rice run rain river roar rat rabbit root
    tea tuna toad tried toe table ten train tar tiger tour tent tot toast
""".split()  # noqa: SIM905
LISTS = [
    ["rat"],
    ["rat", "toad"],
    ["rat", "tar"],
    ["toad", "rat"],
    ["rat", "tea", "toad", "dog"],
    ["すいか", "りす", "かめ"],
    ["rat", "toad", "tiger", "rabbit", "dog"],
]


def made_up(random: Random, size: int | None = None, letters: str = "abc") -> str:
    """A word on so few letters that it often shares a prefix with another."""
    return "".join(random.choices(letters, k=size or random.randint(1, 5)))


def made_up_words(
    random: Random, most: int, size: int | None = None, letters: str = "abc"
) -> list[str]:
    words = [made_up(random, size, letters) for _ in range(random.randint(1, most))]
    return list(dict.fromkeys(words))


def linked_words(random: Random, most: int = 7) -> list[str]:
    """Words on a few letters, so that their graph is full of forks, loops and dead ends."""
    letters = random.sample(LETTERS, random.choice([2, 3, 3, 4, 4, 6]))
    words = [word for word in POOL if word[0] in letters and word[-1] in letters]
    return random.sample(words, random.randint(2, min(most, 2 * len(letters) + 2)))


def letter_and_words(random: Random) -> tuple[str, list[str]]:
    words = linked_words(random)
    return random.choice(words)[0], words


def a_chain(random: Random, most: int = 8) -> list[str]:
    """A legal chain, which often comes back to a letter."""
    letters = random.sample(LETTERS, random.randint(2, 6))
    unused = [word for word in POOL if word[0] in letters and word[-1] in letters]
    random.shuffle(unused)
    chain = [unused.pop()]
    for _ in range(random.randrange(most)):
        chain += [word for word in unused if word[0] == chain[-1][-1] and word not in chain][:1]
    return chain


def a_square(random: Random, size: int, letters: str = "abc") -> list[str]:
    """The rows of a word square, in made-up words."""
    rows: list[str] = []
    for k in range(size):
        rows.append("".join(row[k] for row in rows) + made_up(random, size - k, letters))
    return rows


def shuffled(random: Random, words: list[str]) -> list[str]:
    """The words in any order, each once."""
    distinct = list(dict.fromkeys(words))
    return random.sample(distinct, len(distinct))
