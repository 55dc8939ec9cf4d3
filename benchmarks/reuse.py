"""The speed of `lawgit reuse`: against LDA on a real docket, and from 80,000 to 800,000 comments.

python benchmarks/reuse.py [lda] [scale]      # both by default; `scale` takes some minutes
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import LAWGIT, corpus, measure, report

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "reuse"))
from planted import Planter  # noqa: E402

IDEAS, SMALL, LARGE = 1000, 80_000, 800_000
LDA = """
import sys, pandas
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
counts = CountVectorizer().fit_transform(pandas.read_csv(sys.argv[1]).text.fillna(""))
LatentDirichletAllocation(50, random_state=0).fit(counts)
"""


def against_lda(folder: Path) -> None:
    docket = corpus() / "texts/comments/ICEB-2015-0002.csv"
    ours, lda = measure([LAWGIT, "reuse", docket]), measure([sys.executable, "-c", LDA, docket])
    report("reuse / LDA with 50 topics, wall", ours.wall / lda.wall, "<= 1", f"{ours} {lda}")
    report("reuse / LDA with 50 topics, CPU", ours.cpu / lda.cpu, "")


def scaling(folder: Path) -> None:
    """No two generated comments are the same, so collapsing duplicates saves nothing."""
    planter, files = Planter(IDEAS), [folder / "small.csv", folder / "rest.csv"]
    for file, numbers in zip(files, (range(SMALL), range(SMALL, LARGE)), strict=True):
        with file.open("w") as stream:
            stream.write("id,text\n")
            stream.writelines(f"{number},{planter.comment()[0]}\n" for number in numbers)
    small, large = measure([LAWGIT, "reuse", files[0]]), measure([LAWGIT, "reuse", *files])
    report("800,000 / 80,000 comments, wall", large.wall / small.wall, "<= 12", f"{large} {small}")
    report("800,000 / 80,000 comments, CPU", large.cpu / small.cpu, "")
    report("800,000 comments, peak GiB", large.gib, "<= 4")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        warm = Path(name, "warm.txt")  # The first run ever compiles the alignment.
        warm.write_text("\n".join(Planter(5).comment(40)[0].split(".")))
        measure([LAWGIT, "reuse", warm])
        for part in sys.argv[1:] or ("lda", "scale"):
            {"lda": against_lda, "scale": scaling}[part](Path(name))
