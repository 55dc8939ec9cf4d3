"""What a search term matches, and in which texts."""

import re
from functools import cached_property

from lawgit.errors import UnknownName
from lawgit.model.counts import plain_words
from lawgit.store.records import Span
from lawgit.store.repository import Repository
from lawgit.store.words import WordIndex, notes_recalling

_TELLING_WORDS = 3  # Of a phrase, the longest.


class Term:
    """A whole word or phrase in any letter case; a trailing `*` matches prefixes."""

    def __init__(self, typed: str) -> None:
        self.text = " ".join(typed.lower().split())
        self.is_prefix = self.text.endswith("*")
        self.text = self.text.rstrip("*")
        self.words = plain_words(self.text)
        if not self.words:
            raise UnknownName(f"{typed!r} has no letter or digit to search for.")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        from lawgit.model.typography import unify

        body = re.escape(unify(self.text)).replace("’", "['’]")
        start = r"(?<![^\W_])" if self.text[0].isalnum() else ""
        end = r"(?![^\W_])" if self.text[-1].isalnum() else ""
        if self.text[-1].isdigit():  # "$5" is not in "$5,000".
            end += r"(?![,.]\d)"
        return re.compile(start + body + (r"\w*" if self.is_prefix else end), re.IGNORECASE)


class Search:
    """Counts terms in the sections' headings and text, or in their notes."""

    def __init__(self, repo: Repository, notes: bool = False) -> None:
        self._repo, self._notes = repo, notes
        self._index = WordIndex(repo, notes)

    def candidates(self, term: Term) -> list[str]:
        """The blobs that have the term's words in a row, perhaps with other marks between."""
        return self._index.blobs_with(term.words, term.is_prefix)

    def ever_having(self, term: Term) -> list[Span]:
        """A span of each section that has the term, or whose notes say that it may have had it."""
        repo = self._repo
        having = repo.spans_with(self.candidates(term))
        words = sorted(set(term.words), key=lambda word: (-len(word), word))[:_TELLING_WORDS]
        is_prefix = {word: term.is_prefix and word == term.words[-1] for word in words}
        noted = {w: repo.spans_with(notes_recalling(repo, w, is_prefix[w]), "notes") for w in words}
        recalled = [span for spans in noted.values() for span in spans]
        # A law may have changed one word of a phrase, and left the others standing.
        for word in words if len(words) > 1 else ():
            blobs, notes = set(self._index.blobs_with([word], is_prefix[word])), set(noted[word])
            recalled = [span for span in recalled if span.entry.blob in blobs or span in notes]
        return list({span.lineage: span for span in recalled + having}.values())

    def counts(self, term: Term) -> dict[str, int]:
        """How often the term stands in each blob that has it."""
        if [term.text] == term.words and not term.text[-1].isdigit():
            return self._index.counts(term.text, term.is_prefix)
        counts = (
            (blob, len(term.pattern.findall(self._searched_text(blob))))
            for blob in self.candidates(term)
        )
        return {blob: count for blob, count in counts if count}

    def uncounted_forms(self, term: Term) -> list[str]:
        """The plural, hyphenated, open and closed spellings that also occur."""
        text, solid = term.text, "".join(term.words)
        forms = [] if term.is_prefix else [f"{text}s", f"{text}es", re.sub("y$", "ies", text)]
        if len(term.words) > 1:
            forms += [solid, "-".join(term.words), " ".join(term.words)]
        else:
            splits = [(solid[:i], solid[i:]) for i in range(2, min(len(solid), 30) - 2)]
            forms += [f"{start}-{end}" for start, end in splits]
        star = "*" if term.is_prefix else ""
        return [
            form
            for form in dict.fromkeys(forms)
            if form != text and self._occurs(Term(form + star))
        ]

    def _occurs(self, term: Term) -> bool:
        blobs = self.candidates(term)
        if len(term.words) == 1:
            return bool(blobs)
        return any(term.pattern.search(self._searched_text(blob)) for blob in blobs)

    def _searched_text(self, blob: str) -> str:
        from lawgit.model.textform import heading_and_body

        text = self._repo.read(blob)
        return text if self._notes else heading_and_body(text)
