"""Text files and pasted text, as lines of cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..text import InputError, _
from .cells import Line
from .export import unguarded
from .limits import MOST_COLUMNS, MOST_ROWS, check_shape
from .numerals import numeral

# Python's name of each encoding that Excel saves in -> the name that people know
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp949": "CP949 (한국어)",
    "gb18030": "GB18030 (简体中文)",
    "big5hkscs": "Big5 (繁體中文)",
    "cp932": "Shift JIS (日本語)",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
}
SEPARATORS = ("\t", ";", "|", ",", "，", " ")

_DETECTED = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_SAMPLE_LINES = 60
_MOST_REFOLDED = 20_000  # characters
_MOST_LINES = 2**20 + 1  # all the rows of an Excel sheet, which it sometimes saves although they are empty
_HINT = re.compile(r'\A"?sep=(.)"?[^\w\n]*$', re.IGNORECASE | re.MULTILINE)  # Excel's first line
_MARKDOWN_CELL = re.compile(r"(?:\\\||[^|\n])+")
_GUARD = re.compile(r"'\s*[-+=@]")  # what export.py puts in front of a formula
_DECORATION = re.compile(r"\s*(?:```\w*|[|+][-=+:| ]*-[-=+:| ]*|[-=:]{3}[-=+:| ]*)\s*")  # Markdown's


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with plain line ends, and its encoding."""
    if encoding is None:
        import chardet

        found = chardet.detect(
            content, include_encodings=_DETECTED, max_bytes=len(content) or 1, compat_names=False
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            _("This file is not a table. Save it as CSV, xlsx, ods or ARFF, or paste the table.")
        )
    try:
        text = content.decode(encoding)
    except LookupError:
        raise InputError(
            _("There is no encoding {name}. Try utf-8, cp949, gb18030 or cp1252.", name=encoding)
        ) from None
    except UnicodeError as error:
        raise InputError(
            _(
                "Line {line} is not {encoding} text. Choose another encoding, or save the file as CSV UTF-8.",
                line=content.count(b"\n", 0, getattr(error, "start", 0)) + 1,
                encoding=encoding,
            )
        ) from None
    text = text.removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return text, codecs.lookup(encoding).name.removesuffix("-sig")


def split(text: str, separator: str | None) -> tuple[Iterator[Line], str]:
    """The lines that are not empty, and their separator."""
    if text.count("\n") > _MOST_LINES:
        check_shape(rows=_MOST_LINES)
    if hint := _HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() :]
    lines = [line + "\n" for line in text.split("\n")]
    if len(lines) < 1000 or "--" in text[:10_000] or "```" in text[:10_000]:
        lines = ["\n" if _DECORATION.fullmatch(line) else line for line in lines]
    sample = [line[:20_000].strip("\n ") for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator or "", separator) or _separator(sample)
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError(_("A separator is one character, such as a comma, a semicolon or a tab."))
    delimiter = separator
    if separator == " ":
        lines, delimiter = _spaced(lines, sample)
    quote = _quote(sample, delimiter)
    if len(lines) > MOST_ROWS + 1:  # count before keeping anything
        filled = (line for line in lines if line.strip(f"{delimiter} \n"))
        counted = _records(lines, delimiter, quote) if quote in text else filled
        check_shape(rows=sum(1 for _line in islice(counted, MOST_ROWS + 2)) - 1)
    if delimiter == "|" and quote not in text:  # Markdown writes a bar inside a cell as \|
        lines = list(map(_bars_quoted, lines))
    rows = _records(lines, delimiter, quote)
    if "'" in text and _GUARD.search(text):
        rows = ((number, list(map(unguarded, row))) for number, row in rows)
    return rows, separator


def refolded(text: str) -> str | None:
    """A table copied from a PDF often has one cell a line. Its names are the first words that never recur."""
    if len(text) > _MOST_REFOLDED or re.search(r"[\t;|，\"]|\D,|,\D", text):
        return None
    cells = [cell for line in text.split("\n") if (cell := line.strip())]
    counts = Counter(cells)
    if 2 * sum(" " in cell for cell in cells) > len(cells) or len(counts) == len(cells):
        return None
    lead = next(n for n, cell in enumerate(cells) if counts[cell] > 1 or numeral(cell))
    # The first row may begin with a label or a rare value. The right width keeps a value in one column.
    widths = range(lead, max(lead - 3, 1), -1)
    spread = {w: len({(cell, n % w) for n, cell in enumerate(cells)}) for w in widths}
    fitting = (w for w in widths if len(cells) % w == 0 and len(cells) > 3 * w)
    width = min(fitting, key=spread.__getitem__, default=0)
    if not width or any(spread[w] < spread[width] for w in widths if w > width):
        return None
    return "\n".join("\t".join(cells[n : n + width]) for n in range(0, len(cells), width))


def _separator(sample: list[str]) -> str:
    body = sample[len(sample) // 2 :]  # titles are at the top
    usual = [mark for mark in SEPARATORS[:-1] if 2 * sum(mark in line for line in body) > len(body)]
    if any(" " in line for line in body) and not any(re.search(r"\D,|,\D", line) for line in sample[-20:]):
        usual = [mark for mark in usual if mark != ","] or [" "]  # any commas are inside numbers
    if len(usual) < 2:
        return usual[0] if usual else ","
    import clevercsv

    table = "\n".join(line[:1000] for line in sample if any(mark in line for mark in usual))
    dialect = clevercsv.Detector().detect(table, delimiters=usual)
    return str(dialect.delimiter) if dialect and dialect.delimiter in usual else usual[0]


def _spaced(lines: list[str], sample: list[str]) -> tuple[list[str], str]:
    """Columns lined up with several spaces may have single spaces inside their values."""
    wide_gaps = {len(re.findall(r"\s{2,}", line)) for line in sample[1:]}
    if len(wide_gaps) == 1 and wide_gaps != {0} and len({len(line.split()) for line in sample}) > 1:
        return [re.sub(r"\s{2,}", "\t", line.strip()) + "\n" for line in lines], "\t"
    return [" ".join(line.split()) + "\n" for line in lines], " "


def _bars_quoted(line: str) -> str:
    if not (line.startswith("|") and "\\|" in line):
        return line
    return _MARKDOWN_CELL.sub(lambda cell: '"' + cell[0].strip().replace("\\|", "|") + '"', line)


def _quote(sample: list[str], delimiter: str) -> str:
    """Weka's CSV files put 'single quotes' around a value."""
    edge, text = re.escape(delimiter), "\n".join(sample)
    quoted = re.search(rf"(?:^|{edge}) ?'[^'\n]*[^'\n{edge}]'(?:{edge}|$)", text, re.MULTILINE)
    return "'" if quoted and '"' not in text and not _GUARD.search(text) else '"'


def _records(lines: list[str], delimiter: str, quote: str) -> Iterator[Line]:
    reader, done = (
        csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=delimiter != " "),
        0,
    )
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a line break inside quotes, or a quote that is never closed
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if row and (row[0].strip() or "".join(row).strip()):
                if len(row) > MOST_COLUMNS:
                    check_shape(columns=len(row) - row.count(""))
                yield done + 1, row
            done = reader.line_num
    except csv.Error:
        raise InputError(
            _(
                "A cell in line {line} does not end. Look there for a quotation mark that is never closed.",
                line=done + 1,
            )
        ) from None
