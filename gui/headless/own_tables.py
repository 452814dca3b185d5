"""The tables that the user has opened, pasted, drawn or edited in one lab."""

from collections import Counter
from itertools import count

from stepglass.core.data.source import Source
from stepglass.core.scenario import Scenario
from stepglass.gui.headless.lab import Lab

MOST_TABLES = 20
MOST_CELLS = 50_000_000  # of the tables that are not on show: 400 MB


class OwnTables:
    """Each table has a number, and is kept with the settings that it last had.

    Past either limit, the table that has been out of sight longest is forgotten.
    """

    def __init__(self) -> None:
        self.scenarios: dict[int, Scenario] = {}  # the one seen last comes last
        self.current: int | None = None  # None while an example is on show
        self._numbers = count(1)

    def see(self, scenario: Scenario) -> None:
        """Take note of the scenario that is on show."""
        data = scenario.data
        self.current = self._number_of(data) if data.origin == "file" or data.edited else None
        if self.current:
            self.scenarios.pop(self.current, None)
            self.scenarios[self.current] = scenario
        away = {n: s.data.table for n, s in self.scenarios.items() if n != self.current}
        cells = sum(len(table) * len(table.columns) for table in away.values())
        for number, table in away.items():
            if cells > MOST_CELLS or len(self.scenarios) > MOST_TABLES:
                cells -= len(table) * len(table.columns)
                del self.scenarios[number]

    def titles(self, lab: Lab) -> list[tuple[int, str]]:
        """The numbers and titles, newest first. A repeated title gets "(2)", "(3)" and so on."""
        seen: Counter[str] = Counter()
        listed = []
        for number in sorted(self.scenarios):
            title = lab.title_of(self.scenarios[number].data)
            seen[title] += 1
            listed.append((number, title if seen[title] == 1 else f"{title} ({seen[title]})"))
        return listed[::-1]

    def _number_of(self, data: Source) -> int:
        for number, kept in self.scenarios.items():
            if (kept.data.name, kept.data.table) == (data.name, data.table):
                return number
        if self.current and data.edited and len(data.table):  # an empty one is a new beginning
            last = self.scenarios[self.current].data
            if last.edited and last.name == data.name:
                return self.current  # a further edit takes the place of the one before
        return next(self._numbers)
