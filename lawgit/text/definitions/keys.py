"""When two spellings are one term."""

from lawgit.model.counts import plain_words


def term_key(term: str) -> str:
    """Blind to case, marks, an article and the endings of plurals."""
    words = plain_words(term)
    has_article = len(words) > 1 and words[0] in ("the", "a", "an")
    return " ".join(map(_singular, words[has_article:]))


def text_key(text: str) -> str:
    """A text in which a term's key, with a space on each side, is found wherever it is used."""
    return f" {' '.join(map(_singular, plain_words(text)))} "


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]
