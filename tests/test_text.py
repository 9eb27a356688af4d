from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.text import decode, printable

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\ufffe\0"), min_size=1)


@settings(max_examples=400)
@given(TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_unicode_text_comes_back_whole(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_windows_text_comes_back_whole():
    assert decode("Müller; “marée” 5 €".encode("cp1252")) == "Müller; “marée” 5 €"


def test_escapes_are_shown_not_obeyed():
    assert printable("a\x1b[2Jb\n\u202e") == r"a\x1b[2Jb\n\u202e"
