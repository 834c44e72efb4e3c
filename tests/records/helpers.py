import io
import warnings
from pathlib import Path

import attrs
from hypothesis import strategies as st

import boardgames as bg
from boardgames.records.formats import read_source
from boardgames.records.source import Source

SAMPLES = Path(__file__).parent / "samples"


def results(text, **options):
    """The games and errors in a text, and the warnings that reading it gave."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        found = list(read_source(Source(io.StringIO(text, newline=None), "f", None, options)))
    return found, [str(warning.message) for warning in caught]


def read(text, **options):
    """The one game in a text that gives no warning."""
    (record,), warned = results(text, **options)
    assert isinstance(record, bg.Record), record
    assert not warned
    return record


def refusal(text, **options):
    (error,), _ = results(text, **options)
    assert isinstance(error, bg.RecordError)
    return str(error)


def notation(line):
    return " ".join(map(str, line.moves))


def through(path, record):
    bg.write_records(path, record, overwrite=True)
    (again,) = bg.read_records(path)
    return again


hostile_text = st.lists(
    st.sampled_from([*'{}[]"\\/\n\r\x1b\0 <&', "&#125;", "1. a1", '\n[Size "4"]\n', "שלום"])
    | st.text(max_size=3),
    max_size=4,
).map("".join)


def undeclared(line):
    """A line without the results that PTN writes after moves."""
    return attrs.evolve(line, declared="", branches=tuple(map(undeclared, line.branches)))
