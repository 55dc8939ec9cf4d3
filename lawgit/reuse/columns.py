"""The names under which exports and APIs give a comment's text, id, date and submitter."""

from itertools import product

from lawgit.readers.records import Column


def _in_any_record(*names: str) -> list[str]:
    """As a table has them, and as regulations.gov's API v4 nests them in a page or a record."""
    return [nest + name for name in names for nest in ("", "attributes.", "data.attributes.")]


def _either_way(firsts: str, seconds: str) -> list[str]:
    pairs = product(firsts.split(), seconds.split())
    return [name for first, second in pairs for name in (f"{first}_{second}", f"{second}_{first}")]


TEXT_NAMES = [
    *"comment comment_text general_comment attributes.comment data.attributes.comment".split(),
    *"text text_data comment_body body comments content message".split(),
    *_either_way("comment comments", "text body content full public"),
    *_either_way("text", "full submission message letter body"),
    *"text_of_comment text_of_the_comment your_comment brief_comment".split(),
]
ID_NAMES = "document_id comment_id id data.id id_submission submission_id tracking_number".split()
COUNT_NAMES = ["dupe_count", "duplicate_comments", "count", "copies"]
TYPE_NAMES = [*_in_any_record("document_type"), "submissiontype.description"]
NOT_COMMENTS = {
    *("rule", "proposed rule", "notice", "supporting & related material", "other"),
    *("order", "report and order", "public notice", "notice of proposed rulemaking"),  # The FCC's.
}
FCC_MARK = "lawgit.is_fcc_filing"  # Added to each filing of a page of the FCC's API.
DATE_NAMES = [
    *_in_any_record("receive_date"),
    *_either_way("date", "received submitted submission sent filed comment"),
    *"received submitted submitted_at submitted_on received_at received_on".split(),
    *"date datetime timestamp created created_at".split(),
]
POSTED_NAMES = [*_in_any_record("posted_date"), *"date_posted posted date_disseminated".split()]
SUBMITTER_NAMES = (
    "submitter submitter_name submitted_by commenter commenter_name filers.name filer filers "
    "filer_name name_of_filer name_of_filers author sender full_name name"
).split()


def comment_columns(
    text: str | None, id: str | None, count: str | None, date: str | None, submitter: str | None
) -> dict[str, Column]:
    """The columns to read, given those that the user chose. A chosen one has no stand-in."""
    return {
        "text": Column(TEXT_NAMES, True, text, "--text-column"),
        "id": Column(ID_NAMES, False, id, "--id-column"),
        "count": Column(COUNT_NAMES, False, count, "--count-column"),
        "type": Column(TYPE_NAMES),
        "is_fcc": Column([FCC_MARK]),
        "date": Column(DATE_NAMES, False, date, "--date-column"),
        "posted": Column([] if date else POSTED_NAMES),
        "submitter": Column(SUBMITTER_NAMES, False, submitter, "--submitter-column"),
        **{
            key: Column([] if submitter else _in_any_record(*names))
            for key, names in {
                "first_name": ["first_name"],
                "last_name": ["last_name"],
                "organization": ["organization", "organization_name", "organisation"],
                "title": ["title"],
            }.items()
        },
    }
