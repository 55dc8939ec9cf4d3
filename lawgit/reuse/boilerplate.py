"""Finding the letterheads and footers in a sample of comments.

They are peeled off one at a time, commonest first, so that what lies under a letterhead is judged
as if it had never had one. A shared passage is followed word by word to where its comments part
ways. It is boilerplate if it reads as paperwork. Where its wording decides less, it must seldom be
a whole comment, and come with most of the docket's form letters alike, have the words of an
office, or be short and off the docket's subject. A plea or an opinion is never boilerplate.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from lawgit.reuse.clerical import SUBJECT_LINE, Reading, reading, sentence_reading
from lawgit.reuse.cutting import Passage
from lawgit.reuse.runs import Run, Text
from lawgit.reuse.words import is_attachment_note, is_empty

SAMPLE_COMMENTS = 2000
MAX_PASSAGES = 30
MIN_TEXTS, MIN_WORDS, MAX_WORDS = 3, 3, 300
COMMON_SHARE = 0.05  # Of the distinct texts. A rarer passage matters only if it is long enough…
CAMPAIGN_WORDS = 12  # …to make a campaign.
PARTING_SHARE = 0.1  # A passage may end where this share of its texts go on differently.
LONG_PAPERWORK = 8  # Words. It may end in mid-sentence, where a name is filled in.
# For a passage whose wording decides nothing: its least share of the texts, and of the largest
# form letters; and how often it may be a whole comment.
NEUTRAL_SHARE, LETTERS_SHARE, LARGEST_LETTERS, MAX_ALONE = 0.15, 0.6, 10, 0.1
MOST, NEARLY_ALL = 0.5, 0.9
MOTTO_WORDS = 25
LETTER_WORDS = 30  # Of repeated sentences, in a text that is taken for a form letter.
SUBJECT_WORDS, MAX_ON_SUBJECT = 30, 0.1  # The docket's commonest long words, and their share.

_CONTENT_WORD = re.compile(
    r"\b(?!(?:about|after|could|every|other|should|their|there|these|those|which|would)\b)"
    r"[a-z]{5,}"
)


class Found(NamedTuple):
    """The passages to cut, in order, and one that was kept though it may be boilerplate."""

    passages: list[Passage]
    doubtful: Passage | None = None


def find_boilerplate(comments: Counter[str], given: list[Passage]) -> Found:
    """The passages given, then those that a sample of comments shows."""
    passages, found, parsed = list(given), given, cache(Text)
    while True:
        comments = _without(comments, found)
        sample = _Sample({parsed(text): copies for text, copies in comments.items()})
        found = sample.at_an_edge() or sample.further_in()
        cuts_something = any(p.cut(text) != text for p in found for text in comments)
        if not cuts_something or len(passages) >= len(given) + MAX_PASSAGES:
            break
        passages += found
    # Subject lines that each writer worded afresh still share the rule's title.
    subjects = [match[0] for text in comments if (match := SUBJECT_LINE.search(text))]
    if len(subjects) >= sample.common:
        example = " ".join(Counter(subjects).most_common(1)[0][0].split())
        passages.append(Passage(f"{example} (and other subject lines)", "anywhere", SUBJECT_LINE))
    doubtful = max(sample.doubtful, key=lambda run: len(run.uses), default=None)
    return Found(passages, doubtful.passage() if doubtful else None)


def _without(comments: Counter[str], passages: list[Passage]) -> Counter[str]:
    rest: Counter[str] = Counter()
    for text, copies in comments.items():
        for passage in passages:
            text = passage.cut(text)
        if not is_empty(text) and not is_attachment_note(text):
            rest[text] += copies
    return rest


class _Sample:
    def __init__(self, copies: dict[Text, int]) -> None:
        self.copies = copies
        self.common = max(MIN_TEXTS, COMMON_SHARE * len(copies))
        self.doubtful: list[Run] = []

    def at_an_edge(self) -> list[Passage]:
        """The commonest letterhead or footer that opens or closes its texts, if there is one."""
        heads = Run([(text, 0) for text in self.copies], 0, "start")
        tails = Run([(text, len(text.keys)) for text in self.copies], 0, "end")
        runs = [run for root in (heads, tails) for run in self._boilerplate(root, self.common)]
        return [max(runs, key=lambda run: len(run.uses)).passage()] if runs else []

    def further_in(self) -> list[Passage]:
        """Paperwork that follows a date, say, or precedes a signature; the most words first."""
        uses = [(text, start) for text in self.copies for start in text.starts]
        runs = list(self._boilerplate(Run(uses, 0, "anywhere"), MIN_TEXTS))
        runs.sort(key=lambda run: -len(run.uses) * run.length)
        passages, taken = [], set[tuple[Text, int]]()
        for run in runs:
            places = {(t.source, at) for t, origin in run.uses for at in range(*run.span(origin))}
            if 2 * len(places & taken) < len(places):
                passages.append(run.passage())
                taken |= places
        return passages

    def _boilerplate(self, root: Run, least: float) -> Iterator[Run]:
        """The boilerplate among the runs that start with `root` and are in `least` texts."""
        # Beside each run: the boilerplate in it after which most texts differed, and how many did.
        pending = [(root, root, 0)]
        while pending:
            run, best, most_parted = pending.pop()
            longer = run.longer() if run.length < MAX_WORDS else []
            parted = len(run.uses) - (len(longer[0].uses) if longer else 0)
            longer = [branch for branch in longer if len(branch.uses) >= least]
            # Comments may share a footer's first few words by chance, but not a dozen.
            by_chance = self.common if run.length < CAMPAIGN_WORDS else MIN_TEXTS
            many = min(max(by_chance, PARTING_SHARE * len(run.uses)), len(run.uses) / 3)
            is_scattered = 1 < run.length < MAX_WORDS and 2 * parted > len(run.uses)
            if is_scattered and len(run.uses) >= self.common and (resumed := run.past_a_blank()):
                longer, many = [resumed], len(run.uses) + 1
                parted = min(parted, 1)  # The run stands in only if no longer one will do.
            if run.length and parted > most_parted and run.words() >= MIN_WORDS:
                read = reading(run.sentences())
                if read == Reading.PLEA:
                    longer = []
                elif self._is_boilerplate(run, read, is_end=parted >= many):
                    best, most_parted = run, parted
                    longer = [] if parted >= many else longer
            if most_parted and not longer:
                yield best
            pending += [(branch, best, most_parted) for branch in longer[:1]]
            pending += [(branch, root, 0) for branch in longer[1:]]

    def _is_boilerplate(self, run: Run, read: Reading, is_end: bool) -> bool:
        if run.wording().endswith((" re", " subject")):  # A subject line is known by its label.
            return False
        if read == Reading.PAPERWORK:
            return self._is_paperwork(run)
        if len(run.texts()) < self.common or not run.stops_cleanly():
            return False
        if not is_end and not run.stops_at_sentence():
            return False
        if run.place == "anywhere":
            is_a_line = read == Reading.NAMES and run.stops_at_sentence()
            return is_a_line and self._alone(run) < MOST and self._in_one_letter(run) < NEARLY_ALL
        if read == Reading.NAMES:  # A sentence may open with a short name, too.
            is_whole = run.stops_at_sentence() or run.length > MIN_WORDS or "0" in run.wording()
            return is_whole and self._alone(run) < MOST
        if self._alone(run) >= MAX_ALONE or not self._keeps_to_its_edge(run):
            return False
        is_short = run.words() <= MOTTO_WORDS
        is_neutral = read in (Reading.OFFICIAL, Reading.NEUTRAL)
        if (is_neutral or (read == Reading.REQUEST and is_short)) and self._crosses_letters(run):
            return True
        if not is_end or self._in_one_letter(run) > MOST:
            return False
        is_motto = is_neutral and is_short
        if run.stops_at_sentence() or run.words() >= CAMPAIGN_WORDS:
            if read == Reading.OFFICIAL or (is_motto and self._is_off_the_subject(run)):
                return True
            is_in_most = len(run.uses) > MOST * len(self.copies)
            if run.words() >= CAMPAIGN_WORDS and (is_neutral or is_in_most):
                self.doubtful.append(run)
        return False

    def _is_paperwork(self, run: Run) -> bool:
        """Whether to cut what reads as paperwork. A form letter keeps what is its own."""
        texts = len(run.texts())
        if texts < MIN_TEXTS or (run.is_personal() and self._alone(run) >= MOST):
            return False
        if texts < self.common:
            is_long = run.words() >= CAMPAIGN_WORDS and run.stops_at_sentence()
            return is_long and self._in_one_letter(run) <= MOST
        if run.place == "anywhere" and self._in_one_letter(run) >= NEARLY_ALL:
            return False
        return run.words() >= LONG_PAPERWORK or run.stops_cleanly()

    def _alone(self, run: Run) -> float:
        """The share of a run's comments that say nothing else."""
        alone = sum(self.copies[t.source] for t, _ in run.uses if len(t.keys) == run.length)
        return alone / sum(self.copies[text] for text in run.texts())

    def _keeps_to_its_edge(self, run: Run) -> bool:
        """Whether a run opens or closes many texts, and is seldom inside the others."""
        texts, own = run.texts(), run.wording()
        if len(texts) < NEUTRAL_SHARE * len(self.copies):
            return False
        elsewhere = sum(own in " ".join(text.keys) for text in self.copies if text not in texts)
        return 4 * elsewhere <= len(texts)

    def _in_one_letter(self, run: Run) -> float:
        """The share of a run's texts that have a further sentence which most of them have."""
        texts, own, senders = run.texts(), run.wording(), set[Text]()
        for sentence, users in self._shared_sentences:
            if len(users) <= MOST * len(texts):
                break
            is_own = sentence in own or own in sentence
            if not is_own and len(users & texts) > MOST * len(texts):
                senders |= users & texts
        return len(senders) / len(texts)

    def _crosses_letters(self, run: Run) -> bool:
        """Whether a run comes with most of the form letters, each known by a sentence."""
        texts, own = run.texts(), run.wording()
        shared = [
            (sentence, users)
            for sentence, users in self._shared_sentences
            if sentence not in own and own not in sentence
        ]
        copied: Counter[Text] = Counter()
        for sentence, users in shared:
            copied.update(dict.fromkeys(users, len(sentence.split())))
        letters: list[set[Text]] = []
        for _, users in shared:
            senders = {text for text in users if copied[text] >= LETTER_WORDS}
            is_new = all(4 * len(senders & other) < len(senders) for other in letters)
            if is_new and len(senders) >= MIN_TEXTS and len(letters) < LARGEST_LETTERS:
                letters.append(senders)
        share = len(texts) / len(self.copies)
        crossed = sum(3 * len(users & texts) >= share * len(users) for users in letters)
        return crossed >= max(2, LETTERS_SHARE * len(letters))

    def _is_off_the_subject(self, run: Run) -> bool:
        """Whether a run speaks neither of its writer nor of what the comments are about."""
        own = run.wording()
        if run.is_personal():
            return False
        rests = (" ".join(text.keys).replace(own, "") for text in self.copies)
        counts = Counter(
            word for rest in rests for word in dict.fromkeys(_CONTENT_WORD.findall(rest))
        )
        subject = {word for word, _ in counts.most_common(SUBJECT_WORDS)}
        words = _CONTENT_WORD.findall(own)
        return sum(word in subject for word in words) < MAX_ON_SUBJECT * len(words)

    @cached_property
    def _shared_sentences(self) -> list[tuple[str, set[Text]]]:
        """The long sentences that several texts have, commonest first, without paperwork."""
        users = defaultdict(set)
        for text in self.copies:
            for sentence in text.long_sentences:
                users[sentence].add(text)
        shared = [
            (sentence, texts)
            for sentence, texts in users.items()
            if len(texts) >= MIN_TEXTS and sentence_reading(sentence) != Reading.PAPERWORK
        ]
        return sorted(shared, key=lambda item: -len(item[1]))
