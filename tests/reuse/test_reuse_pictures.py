from itertools import combinations

import pytest

import lawgit


def test_clusters_follow_the_letters(lighthouses):
    clusters = lawgit.Docket(lawgit.CommentFiles(lighthouses)).clusters()
    assert sum(cluster.comments for cluster in clusters) == 26
    assert sum(cluster.in_campaigns for cluster in clusters) == 17
    assert {(cluster.campaign, cluster.in_campaign) for cluster in clusters} >= {(1, 9)}


def test_the_map_names_its_source_and_has_a_panel_for_dates(write, lighthouses, texts):
    drawing = lawgit.plot_docket(lawgit.Docket(lawgit.CommentFiles(lighthouses)))
    caption = " ".join(drawing.get_supxlabel().split())
    assert caption.endswith("Source: docket LHS-2099-0001; drawn by lawgit.")
    assert sum(bar.get_height() for bar in drawing.axes[1].patches) == 17

    path = write("deep/lamps.txt", "\n".join(text.replace("\n", " ") for text in texts))
    drawing = lawgit.plot_docket(lawgit.Docket(lawgit.CommentFiles(path)))
    assert "Source: lamps.txt;" in " ".join(drawing.get_supxlabel().split())
    assert len(drawing.axes) == 1


def test_no_label_covers_another(planted):
    planter = planted.Planter(30, vocabulary=500)
    drawing = lawgit.plot_docket(lawgit.Docket([planter.comment(2)[0] for _ in range(900)]))
    drawing.draw_without_rendering()
    boxes = [label.get_window_extent() for label in drawing.axes[0].texts]
    assert len(boxes) == 20
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("content", "code"), [("text\n", 2), ("text\nthe\n", 2), ("text,date\nLamps,2099-01-01\n", 1)]
)
def test_a_plot_of_nearly_nothing(cli, write, tmp_path, content, code):
    assert cli("reuse", write("a.csv", content), "--plot", tmp_path / "a.svg").code == code


def test_the_page_shows_each_campaign_by_day(cli, lighthouses, tmp_path, browse):
    cli("reuse", lighthouses, "--html", tmp_path / "page.html")
    days = lawgit.Docket(lawgit.CommentFiles(lighthouses)).timeline(1)
    chart = browse(tmp_path / "page.html").locator(".days").first
    assert chart.locator("title").all_text_contents() == [f"{d.date}: {d.comments}" for d in days]
