"""However a file is laid out, the table in it is the same."""

import csv
import io
import random

import pytest

from core.data import load, read_cells
from core.data.catalogue import TABLES
from core.data.limits import MOST_BYTES
from core.text import InputError
from tests.data.reading import INPUTS, contents, notes, table

FORMS = {
    "spaces": lambda t: t.replace(",", " "),
    "aligned": lambda t: "\n".join("".join(f"{c:15}" for c in line.split(",")) for line in t.split()),
    "markdown": lambda t: "\n".join(
        f"| {line.replace(',', ' | ')} |" for line in [t.split()[0], "---,:-:,--:,-,-", *t.split()[1:]]
    ),
    "fence": lambda t: f"```csv\n{t}```",
    "hint": lambda t: "sep=;\n" + t.replace(",", ";"),
    "title": lambda t: "Table 4.1: sun, rain and play\n\n" + t,
    "title over spaces": lambda t: "The weather\n" + t.replace(",", " "),
    "details": lambda t: "Exported:,2024-01-02\nBy,Kim\n\n" + t,
    "group names": lambda t: ",Weather,,Air,\n" + t,
    "not at A1": lambda t: ",,,,,,\n" + "".join(f",,{line}\n" for line in t.split()),
    "empty column": lambda t: t.replace(",", ",,"),
    "trailing separator": lambda t: t.replace("\n", ",\n") + ",,,,,\n",
    "remark below": lambda t: t + "\nSource: a lecture\n",
    "old Mac": lambda t: t.replace("\n", "\r"),
    "full-width commas": lambda t: t.replace(",", "，"),
    "R": lambda t: "\n".join(f"{n or ''} {line.replace(',', ' ')}" for n, line in enumerate(t.split())),
    "a cell a line": lambda t: t.replace(",", "\n"),
    "chat": lambda t: f"Sure, here is the table:\n\n{FORMS['markdown'](t)}\n\nAsk, if you need more.",
    "repeated header": lambda t: t + t.split()[0],
}


@pytest.mark.parametrize("name", ["tennis", "weather_numeric"])
@pytest.mark.parametrize("form", FORMS)
def test_the_same_table_as_the_clean_file(name, form):
    assert contents(table(FORMS[form](TABLES[name].path.read_text("utf-8")))) == contents(load(name))


@pytest.mark.parametrize(
    ("source", "encoding"),
    [
        *((INPUTS / "korean_excel.csv", e) for e in ("utf-8", "utf-8-sig", "utf-16", "cp949")),
        ("watermelon2", "gbk"),
        (INPUTS / "german_excel.csv", "cp1252"),
    ],
)
def test_encodings(source, encoding):
    cells = read_cells(source)
    text = "\r\n".join(map("\t".join, [cells.header, *cells.rows()]))
    assert contents(load(text.encode(encoding))) == contents(load(source))


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("Animal,Sound\ncat,meow\ndog,woof\ncow,moo", ["Animal", "Sound"], 3),
        ("Sunny,Hot,No\nSunny,Cool,Yes\nRain,Hot,No", ["Column 1", "Column 2", "Column 3"], 3),
        (
            "39, State-gov, <=50K\n50, Private, <=50K\n38, Private, >50K",
            ["Column 1", "Column 2", "Column 3"],
            3,
        ),
        ("0,1,kind\n5.1,3.5,a\n4.9,3.1,b\n4.7,3.2,a", ["0", "1", "kind"], 3),
        ("A,A,A (2),Y\nx,p,s,no\ny,q,t,yes", ["A", "A (3)", "A (2)", "Y"], 2),
        ("Size,Y\ncm,\n1.5,a\n2.5,b\n3.5,a\nTotal,7.5", ["Size", "Y"], 3),
        ("Size Y\n1,5 a\n2,5 b", ["Size", "Y"], 2),
        ("Blood pressure  Risk\nvery high       yes\nlow             no", ["Blood pressure", "Risk"], 2),
        ('A,Y\n"two\nlines",no\n"a ""b"", c",yes', ["A", "Y"], 2),
        ("x,y\n1,2", ["x", "y"], 1),
    ],
)
def test_headers(text, names, rows):
    data = table(text)
    assert (list(contents(data)), len(data)) == (names, rows)


def test_other_ways_to_put_a_separator_in_a_cell():
    assert contents(table("A,Y\n'pale, blue',a\n'dark red',b"))["A"] == ["pale, blue", "dark red"]
    assert contents(table("| A | Y |\n|---|---|\n| x\\|z | a |\n| w | b |"))["A"] == ["x|z", "w"]


@pytest.mark.parametrize("rows", [1022, 1023, 1279, 1290])
def test_a_long_file_is_read_as_a_short_one_is(rows):
    body = [f"{n % 7},5;{n % 3 or ''};{'uv'[n % 2]}" for n in range(rows)]
    data = table("\n".join(["A;B;Y", *body[:1020], "A;B;Y", *body[1020:], "Total;9;"]))
    assert contents(data)["A"] == [n % 7 + 0.5 for n in range(rows)]
    assert contents(data)["B"] == [n % 3 or "?" for n in range(rows)]
    assert "Line 1022 was left out" in notes(data) and f"Line {rows + 3} was left out" in notes(data)


def test_the_header_can_be_named():
    text = "a,b\nc,d\ne,f\n"
    assert [len(table(text, header=line)) for line in (0, 1, 2)] == [3, 2, 1]
    assert "Line 1 was left out" in notes(table(text, header=2))


def test_raw_cells_know_their_lines():
    cells = read_cells(b'Answers\n\nstudent,1a\nKim,"0,25"\n\nLee,\n', expected=["student"])
    assert (cells.header, list(cells.rows())) == (("student", "1a"), [("Kim", "0,25"), ("Lee", "")])
    assert cells.lines.tolist() == [4, 6]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"A,Y,\na,y,\nb,c,n,\nb,n,", "Line 3 has 3 cells where 2"),
        (lambda: b"A,B\n", "no rows"),
        (lambda: b"Title\n" + TABLES["tennis"].path.read_bytes().replace(b",", b"\n"), "only one column"),
        (
            lambda: b"Sky Sleep time Go\nsun long no\nsun short yes\nfog long no",
            "line 1 has 4 words and line 2 has 3",
        ),
        (lambda: b"Play\nyes\nno\n", "only one column, Play"),
        (lambda: b"A,B,Y\na,b,y\na,n\na,c,y\nb,c,y", "Line 3 has 2 cells where 3"),
        (lambda: b'A,Y\na,y\nb,"n\nc,y\nd,n\n', "line 3 does not end"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (lambda: b"a" * (MOST_BYTES + 1), "25 MB"),
        (lambda: b"A,Y\n" + b"1,a\n" * 200_001, "200,000 rows"),
        (lambda: (b"a," * 500 + b"y\n") * 3, "500 columns"),
        (lambda: b"A,Y\n" + b"".join(b"%d,c%d\n" % (n % 7, n) for n in range(101)), "at most 100 classes"),
        (lambda: "no_such_table", "tennis"),
        (lambda: INPUTS, "cannot be opened"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        load(make())


WORDS = ["red", "Very high", "None", "NA", "맑음", "Größe", "a,b", "x;y", 'say "hi"', "it's", "<=30", "青绿"]


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects(seed):
    rng = random.Random(seed)
    rows, separator = rng.randint(8, 30), rng.choice(",;\t|")
    expected = {}
    for place in range(rng.randint(1, 5)):
        pool = (
            rng.sample(WORDS, 3) if rng.random() < 0.5 else [rng.randint(-9999, 9999) / 4 for _n in range(9)]
        )
        expected[f"Field {place}"] = [*pool[:3], *rng.choices([*pool, "?"], k=rows - 3)]
    expected["Play"] = rng.choices(["yes", "no"], k=rows)
    mark, gap, pad = rng.choice(".,"), rng.choice(["?", ""]), rng.choice(["", " "])

    def written(cell):
        return gap if cell == "?" else pad + (cell if isinstance(cell, str) else str(cell).replace(".", mark))

    file = io.StringIO()
    quoting, end = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), rng.choice(["\n", "\r\n"])
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=end)
    writer.writerows(rng.choice([[], [["My table"]], [["Week 3"], []]]))
    writer.writerows([expected, *(map(written, row) for row in zip(*expected.values(), strict=True))])
    assert contents(load(file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))) == expected


ARFF = b"@relation r\n@attribute a {x,y}\n@attribute n real\n@attribute c {p,q}\n@data\nx,1,p\ny,?,q\n"
PIECES = [
    *(bytes([byte]) for byte in b"\"',;\t|\n\r \0?-.e%{}\xff\xa0"),
    b"inf",
    b"1e999",
    b"\n\n",
    b"9" * 400,
]


def fuzzed(seed):
    rng = random.Random(seed)
    content = bytearray(rng.choice([ARFF, ARFF, *(path.read_bytes() for path in sorted(INPUTS.iterdir()))]))
    for _change in range(rng.choice([1, 2, 5, 30])):
        place = rng.randint(0, len(content))
        content[place : place + rng.choice([0, 1, 4, 60])] = rng.choice([b"", *PIECES])
    return bytes(content)


def is_table(content):
    """True for a sound table and False for a clear refusal. Anything else raises."""
    try:
        data = load(content)
    except InputError as error:
        assert error.text.to("ko") != str(error)
        return False
    assert data.matrix.shape == (len(data.attributes), len(data)) and data.matrix.size
    assert "?" not in contents(data)[data.target.name]
    assert not (abs(data.matrix) == float("inf")).any()
    return all(note.to("ko") for note in data.notes)


def test_damaged_files_give_a_table_or_a_refusal():
    assert 100 < sum(is_table(fuzzed(seed)) for seed in range(500)) < 450
