from dataclasses import replace

from stepglass.core.regression.scenario import RegressionScenario
from stepglass.gui.headless import own_tables
from stepglass.gui.headless.own_tables import OwnTables
from tests.by_lab import LAB
from tests.core.making import noisy


def titles_after(*tables):
    """Each table is a name, a seed, and whether it is edited. It has 40 cells."""
    own = OwnTables()
    for name, seed, edited in tables:
        own.see(RegressionScenario(replace(noisy(10, 3, seed), name=name, edited=edited)))
    return [title for _, title in own.titles(LAB["regression"])]


def test_edits_of_a_table_share_one_entry_beside_the_original():
    assert titles_after(("a", 0, False), ("a", 1, True), ("a", 2, True)) == ["a (edited)", "a"]


def test_the_table_out_of_sight_longest_goes_first(monkeypatch):
    monkeypatch.setattr(own_tables, "MOST_CELLS", 80)
    assert titles_after(*((name, ord(name), False) for name in "abcad")) == ["d", "c", "a"]


def test_the_list_has_a_most_number_of_tables():
    titles = titles_after(*((str(n), n, False) for n in range(30)))
    assert titles == [str(n) for n in range(29, 9, -1)]
