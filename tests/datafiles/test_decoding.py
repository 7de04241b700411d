import pytest

from solver.errors import ProblemError
from solver.loading import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["x,y\n1,2\n", "m²,°C\n1,2\n", "día,À\n1,2\n", "Größe;Preis €\n1\xa0234;–5\n"]
)
def test_short_files_keep_their_letters(text, encoding):
    assert decode_text(text.encode(encoding), "f.csv") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "1,2\n" * 100_000 + "café\n"
    assert decode_text(text.encode(encoding), "f.csv") == text


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("encoding", "headings"),
    [
        ("cp1252", "Age,Price £"),
        ("cp1252", "Area m²,Price"),
        ("cp1252", "Année,Durée"),
        ("utf-8", "Temp °C,Sales"),
        ("cp1250", "Ilość,Wartość"),
        ("cp1251", "Рост,Вес"),
        ("gbk", "身高,体重"),
        ("shift_jis", "身長,体重"),
        ("ascii", "BMI,Age"),
    ],
)
def test_headings_are_as_typed(encoding, headings, separator):
    text = (headings + "\r\n" + "".join(f"{150 + row},{row * 7 % 40}.5\r\n" for row in range(30))).replace(
        ",", separator
    )
    assert decode_text(text.encode(encoding), "f.csv") == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łukasz Nowak\nAnna Kowalska\nMichał Wójcik"),
        ("cp1251", "Иван Петров\nАнна Смирнова"),
        ("gbk", "王伟\n李娜\n张敏"),
        ("shift_jis", "佐藤 太郎\n鈴木 花子"),
        ("cp1252", "Ann Lee\nTom Hill\nRené"),
    ],
)
def test_names_are_as_typed(encoding, names):
    assert decode_text(names.encode(encoding), "f.csv") == names


def test_a_csv_from_an_old_mac():
    assert decode_text("Größe,°C\r1,2\r".encode("macroman"), "f.csv") == "Größe,°C\r1,2\r"


def test_an_empty_file_is_empty_text():
    assert decode_text(b"", "f.csv") == ""


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "x,y".encode("utf-16-le"), "x,y".encode("utf-16")[:-1]],
    ids=["a picture", "UTF-16 with no mark", "cut short"],
)
def test_what_is_not_text_is_refused(content):
    with pytest.raises(ProblemError, match=r"f\.csv is not text"):
        decode_text(content, "f.csv")


@pytest.mark.parametrize("text", ["Size,Price\n55,£120\n70,£185\n", "a;b\n1;-£5\n"])
def test_prices_saved_by_excel_on_windows(text):
    assert decode_text(text.encode("cp1252"), "prices.csv") == text
