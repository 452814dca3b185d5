"""From gathered cells to the named, typed columns of a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from core.arrays import Mask
from core.refusal import Refusal
from core.table import Column, Stray, Table, folded
from gui.model.errors import Progress, UserError
from gui.model.language import tr, tr_n

from .grid import Grid
from .kinds import kind_of_numbers, kind_of_words, names_row_numbers
from .options import WHITESPACE, Ambiguous, ChosenKind, DecimalMark, ReadOptions
from .spelling import MISSING, excerpt, is_number, tidy, written
from .summaries import summary_rows
from .values import Values, leading_mark


class Interpretation:
    """Decides what each column of a grid means."""

    def __init__(self, grid: Grid, options: ReadOptions, progress: Progress) -> None:
        self._options = options
        if not len(grid.lines):
            raise UserError(tr("The table has column names but no rows of data."))
        read = _values_of(grid, options, progress)
        header = grid.layout.header
        numbered = header is not None and names_row_numbers(header[0])
        if summaries := summary_rows(read, grid.layout.typed, numbered):
            grid.leave_out(summaries)
            read = _values_of(grid, options, progress)
        self._lines = grid.lines
        titles: list[str | None] = [*map(str.strip, header)] if header else [None] * len(read)
        used = [at for at, title in enumerate(titles) if title or read[at].filled]
        scratch = _scratch(used, titles, read, len(self._lines))
        self._blank, self._beside = len(read) - len(used), len(scratch)
        self._titles = [titles[at] for at in used[: len(used) - len(scratch)]]
        self._values = [read[at] for at in used[: len(self._titles)]]
        self._names = _distinct_names(self._titles)
        self._chosen = _chosen_kinds(self._names, options)
        self._mark = leading_mark([values for values in self._values if values.numeric])
        self._marks_used: set[DecimalMark] = set()
        self.table = Table(self._columns(progress))

    @property
    def decimal(self) -> DecimalMark | None:
        """The decimal mark, or None if the columns use different ones."""
        return None if len(self._marks_used) > 1 else next(iter(self._marks_used), ".")

    def notes(self) -> Iterator[str]:
        if self._blank:
            yield tr_n(
                "{count} blank column was dropped.",
                "{count} blank columns were dropped.",
                self._blank,
            )
        if self._beside:
            yield tr_n(
                "{count} nearly empty column beside the table was dropped.",
                "{count} nearly empty columns beside the table were dropped.",
                self._beside,
            )
        for column, values in zip(self.table.columns, self._values, strict=True):
            if column.kind == "identifier" and values.nearly_numeric:
                for line, text in islice(self._cells(values, values.words), 1):
                    yield tr(
                        "“{name}” is not read as numbers because of cells like “{text}” on "
                        "line {line}.",
                        name=column.name,
                        text=excerpt(text),
                        line=line,
                    )
            if values.unit and column.levels is None:
                yield tr(
                    "The numbers in “{name}” were read without their unit, {unit}.",
                    name=column.name,
                    unit=values.unit,
                )

    def _columns(self, progress: Progress) -> Iterator[Column]:
        for at, (name, values) in enumerate(zip(self._names, self._values, strict=True)):
            progress(0.7 + 0.3 * at / len(self._names))
            chosen, title = self._chosen.get(name), self._titles[at]
            if chosen == "number" or (values.numeric and chosen is None):
                column = self._numbers(name, values)
                kind = kind_of_numbers(title, column.values, at == 0 and len(self._names) > 2)
            else:
                column = self._words(name, values)
                kind = kind_of_words(title, column.levels or (), column.values)
            yield replace(column, kind=kind if kind == "empty" else chosen or kind)

    def _numbers(self, name: str, values: Values) -> Column:
        mark = self._mark_of(values)
        per_text, per_row = values.per_text(mark), values.per_row(mark)
        for line, text in self._cells(values, np.isinf(per_text)):
            raise UserError(
                tr(
                    "“{text}” on line {line}, column “{name}”, is infinite. Correct it, "
                    "or name it as a missing-value mark.",
                    text=excerpt(text),
                    line=line,
                    name=name,
                )
            )
        strays = self._cells(values, np.isnan(per_text) & ~values.missing)
        return Column(name, per_row, strays=tuple(Stray(*stray) for stray in strays))

    def _mark_of(self, values: Values) -> DecimalMark:
        own = self._options.decimal or leading_mark([values])
        mark = own or self._mark or "."
        if own is None:
            for line, text in islice(self._cells(values, values.two_faced), 1):
                # Programs that separate with commas or spaces don't group thousands with points.
                usual = "." in text and self._options.separator in (",", WHITESPACE)
                if not (self._mark or usual) or values.looks_grouped(mark):
                    raise _ambiguous_number(line, text)
        self._marks_used.add(mark)
        return mark

    def _cells(self, values: Values, wanted: Mask) -> Iterator[tuple[int, str]]:
        """The line and text of each cell whose text is wanted."""
        if wanted.any():
            codes = values.cells.spread(np.where(wanted, np.arange(len(wanted)), -1.0), bulk=-1)
            for row in np.flatnonzero(codes >= 0):
                yield int(self._lines[row]), tidy(values.texts[int(codes[row])])

    def _words(self, name: str, values: Values) -> Column:
        """Spellings that fold alike are one level, which takes the commonest of them."""
        texts, counts = [tidy(text) for text in values.texts], values.counts.tolist()
        rows = values.cells.spread(np.arange(len(texts), dtype=np.float64), bulk=-1).astype(int)
        if values.numeric or (rows < 0).any():
            # 1 and 1.0 are one category, and numbers read in bulk have no text of their own.
            numbers = values.per_row(self._mark_of(values))
            held = np.isfinite(numbers)
            distinct, places = np.unique(numbers[held], return_inverse=True)
            is_word = np.isnan(values.per_text(self._mark_of(values))) & ~values.missing
            texts = [text if word else "" for text, word in zip(texts, is_word, strict=True)]
            rows[held] = len(texts) + places
            texts += map(written, distinct)
            counts += [1] * len(distinct)
        missing = MISSING | {folded(mark) for mark in self._options.missing}
        keys = [folded(text) for text in texts]
        spelling = {
            keys[at]: texts[at] for at in np.argsort(-np.array(counts), kind="stable")[::-1]
        }
        levels = tuple(sorted(text for key, text in spelling.items() if key not in missing))
        code = {level: float(at) for at, level in enumerate(levels)}
        codes = np.array([*(code.get(spelling[key], np.nan) for key in keys), np.nan])
        return Column(name, codes[rows], levels, "category")


def _values_of(grid: Grid, options: ReadOptions, progress: Progress) -> list[Values]:
    read = []
    for at, cells in enumerate(grid.columns):
        progress(0.7 * at / len(grid.columns))
        read.append(Values(cells, options.missing))
    return read


def _scratch(used: list[int], titles: list[str | None], read: list[Values], rows: int) -> list[int]:
    """The last columns, if they stand apart, hold only a few cells and are not all named."""
    apart = [place for place in range(1, len(used)) if used[place] > used[place - 1] + 1]
    last = used[apart[-1] :] if apart else []
    unnamed = any(not (title := titles[at]) or is_number(title) for at in last)
    return last if unnamed and all(read[at].filled <= min(rows / 4, 10) for at in last) else []


def _ambiguous_number(line: int, text: str) -> Ambiguous:
    message = tr(
        "In “{value}” on line {line}, the mark may be a decimal mark or may group thousands. "
        "Choose the decimal mark.",
        value=text,
        line=line,
    )
    return Ambiguous(message, "decimal", line, text)


def _distinct_names(titles: list[str | None]) -> list[str]:
    wanted = [tidy(" ".join((title or "").split())) for title in titles]
    wanted = [name or tr("column {number}", number=at) for at, name in enumerate(wanted, 1)]
    taken = {folded(name) for name in wanted}
    seen: Counter[str] = Counter()
    names = []
    for base in wanted:
        name, key = base, folded(base)
        while seen[key] and folded(name) in taken:
            seen[key] += 1
            name = f"{base} ({seen[key]})"
        seen[key] = seen[key] or 1
        taken.add(folded(name))
        names.append(name)
    return names


def _chosen_kinds(names: list[str], options: ReadOptions) -> dict[str, ChosenKind]:
    if not options.kinds:
        return {}
    named = Table(Column(name, np.empty(0)) for name in names)
    try:
        return {named.find(wanted).name: kind for wanted, kind in options.kinds}
    except Refusal as refusal:
        name = refusal.details["name"]
        raise UserError(tr("There is no column “{name}” to set the kind of.", name=name)) from None
