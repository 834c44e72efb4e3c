"""PTN has no way to write some characters, so they become numeric references, as in HTML."""

import re

_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff"
_STOOD_FOR = re.compile(f"[{_UNSAFE}\n&/{{}}]")
_REFERENCE = re.compile(r"&#([0-9]{1,5});")


def escape(text: str, also: str) -> str:
    """Text without control characters or those in `also`, such that `unescape` restores it."""
    text = _REFERENCE.sub(lambda m: f"&#38;{m[0][1:]}" if _character(m) != m[0] else m[0], text)
    return re.sub(f"[{_UNSAFE}{also}]", lambda match: f"&#{ord(match[0])};", text)


def unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&#" in text else text


def _character(reference: re.Match[str]) -> str:
    character = chr(int(reference[1]))
    return character if _STOOD_FOR.match(character) else reference[0]
