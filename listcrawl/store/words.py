"""Text as search sees it: words without case or accents, the same for both databases."""

import re
import unicodedata

# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, joiners and selectors.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    "\u00ad\u200c\u200d\ufe00-\ufe0f]"
)
# Unicode does not decompose these.
_PLAIN_LETTERS = {
    "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th",
}  # fmt: skip
_ODD_LETTER = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul: spaces do not part their words.
_UNSPACED = (
    "\u0e01-\u0e4e\u0e81-\u0edf\u1000-\u1049\u1780-\u17d3\u3005-\u3007\u3041-\u309a"
    "\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
)
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
# `\w` leaves out the vowel signs of Indian scripts.
_WORD = re.compile("[\\w\u0900-\u0963\u0971-\u0df3]{1,60}")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    bare = _ODD_LETTER.sub(lambda letter: _PLAIN_LETTERS[letter[0]], bare)
    return unicodedata.normalize("NFC", bare)


def words(text: str) -> list[str]:
    """The words of a query or a heading. Unspaced scripts give overlapping pairs of letters."""
    found, runs = _split(fold(text))
    for run in runs:
        found += _pairs(run) or [run]
    return list(dict.fromkeys(found))


def findable_words(folded: str) -> list[str]:
    """Every word by which folded text can be found, single unspaced letters included."""
    found, runs = _split(folded)
    for run in runs:
        found += [*run, *_pairs(run)]
    return found


def _split(folded: str) -> tuple[list[str], list[str]]:
    runs = [] if folded.isascii() else _UNSPACED_RUN.findall(folded)
    spaced = _UNSPACED_RUN.sub(" ", folded) if runs else folded
    return _WORD.findall(spaced.replace("_", " ")), runs


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]
