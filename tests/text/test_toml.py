import pytest

from house import InputError
from house.text.reading import EUROPEAN, decode_text
from house.text.toml import parse_toml


@pytest.mark.parametrize(
    ("typed", "data"),
    [
        ("name = Lucky #7", {"name": "Lucky #7"}),
        ("name = Lucky # 7", {"name": "Lucky # 7"}),
        ("name = Lucky #7  # for now", {"name": "Lucky #7"}),
        ("name = Hold'em, Joe's [new] way", {"name": "Hold'em, Joe's [new] way"}),
        ("hand = best-two #was = first-point", {"hand": "best-two"}),
        ("full house = 3:2 # 7 to 5 before", {"full house": "3:2"}),
        ("name = “Joe's #7”  # a “note”", {"name": "Joe's #7"}),
        ('a\xa0= [\n"the “one”",\n„two“, “three",\n]', {"a": ["the “one”", "two", "three"]}),
        ("a = [\n  [1, 2],\n  [3]\n]\nb = c", {"a": [[1, 2], [3]], "b": "c"}),
        ("pair of 4's = 2", {"pair of 4's": 2}),
        ("[side bets.pays]\nflush = 2", {"side bets": {"pays": {"flush": 2}}}),
        ("shares = [65%, 35%]", {"shares": ["65%", "35%"]}),
        ("a = [\n  { full house = 3:2 }, # x\n]", {"a": [{"full house": "3:2"}]}),
        ('a = """\nb = c d\n"""\ne = f', {"a": "b = c d\n", "e": "f"}),
    ],
)
def test_lines_that_lack_their_quotes(typed, data):
    assert parse_toml(typed, "f") == data


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a = 1\nb = { small_blind = 1,000 }", "line 2, .* write 1,000 as 1000"),
        ("b = [1,000, 2,000]", "write 1,000 as 1000"),
        ("a = [\n1,\n]\na = 2", "line 4, .* given twice"),
        ("a = [1\nb = 2", "line 1, .* bracket"),
        ('a = "open\nb = 2', "line 1, .* quote is not closed"),
        ('a = """open\nb = 2', "quote is not closed"),
        ("a = [\n1,\n2\n[b]\nc = 1", "line 1, .* bracket"),
        ("a = " + "9" * 5_000, "too long"),
        ("just words", "write key = value"),
        ("a." * 30_000 + "a = 1", "limit of 16"),
        ("x = { " + '"a".' * 10_000 + "a = 1 }", "limit of 16"),
        ("a = " + "[" * 30_000, "too deeply nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_line(typed, message):
    with pytest.raises(InputError, match=message):
        parse_toml(typed, "f")


@pytest.mark.parametrize("text", ["José", "€5 a hand\n", "a = 1\n" * 50_000 + "é\n"], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_each_encoding_that_is_promised(text, encoding):
    assert decode_text(text.encode(encoding), "f") == text
    assert decode_text(f"{text}\x1a".encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łukasz Wójcik\nMałgorzata Dąbrowska\n", "cp1250"),
        ("Jiří Dvořák\nTomáš Černý\n", "cp1250"),
        ("Иван Петров, Людмила Смирнова", "cp1251"),
        ("José García\nZoë Müller\nFrançois Lefèvre\n", "cp1252"),
    ],
)
def test_names_in_a_european_code_page(names, encoding):
    assert decode_text(names.encode(encoding), "f", EUROPEAN) == names


def test_a_pound_sign_is_not_taken_for_a_polish_letter():
    assert decode_text('name = "Café"\nstake = "£1"\n'.encode("cp1252"), "f").endswith('"£1"\n')
