"""Every error that lawgit raises on purpose. A message names the culprit and the next step."""


class LawgitError(Exception):
    """The base of all lawgit's errors; the command line prints it and exits 2."""


class InputError(LawgitError):
    """A file cannot be read as what it claims to be."""


class PartOfTitle(InputError):
    """A file holds one chapter or section, where a whole title is needed."""


class Conflict(InputError):
    """A source is already held with other content."""


class UnknownName(LawgitError):
    """A name is malformed, or names nothing that the repository holds."""


class AmbiguousName(UnknownName):
    """A name fits several things; the message lists them."""


class RepositoryError(LawgitError):
    """The repository is missing, foreign, too new, or cannot be written."""


class DownloadError(LawgitError):
    """A site cannot be reached, or does not have what was asked for."""
