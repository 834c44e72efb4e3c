"""The kinds of file that Tak offers through the registry."""

from boardgames.core.files.source import Format
from boardgames.tak import playtak
from boardgames.tak.ptn.reading import read_ptn
from boardgames.tak.ptn.tokens import LOOKS_LIKE_PTN
from boardgames.tak.ptn.writing import write_ptn

FORMATS = (
    Format("playtak history", playtak.looks_like_history, playtak.read_history),
    Format("playtak notation", playtak.LOOKS_LIKE_SERVER_TEXT.match, playtak.read_server_text),
    Format("PTN", LOOKS_LIKE_PTN.search, read_ptn, (".ptn",), write_ptn),
)
