import csv
import io

from hypothesis import example, given
from hypothesis import strategies as st

from bullscows.files.spreadsheet import csv_text


def test_text_stays_text_and_numbers_stay_numbers():
    rows = [["Zoë, 7B", "=1+1", "\t@x", "0123", ""], [-2, -0.25, -0.0001, None]]
    expected = "\ufeff\"Zoë, 7B\",'=1+1,\"'\t'@x\",'0123,\r\n-2,-0.250,0.000,\r\n"
    assert csv_text(rows) == expected


def test_a_decimal_comma_goes_with_semicolons():
    rows = [["J. Peña", "a;b", -2, -0.25, None, 1234.5]]
    assert csv_text(rows, decimal_comma=True) == '\ufeffJ. Peña;"a;b";-2;"-0,250";;"1234,500"\r\n'


@given(st.lists(st.text('a1=+-@;,"\t\r\n '), min_size=2, max_size=3), st.booleans())
@example(["a;=1+1;", 'b;"=1+1"'], False)
@example(["a", "b,=1+1,"], True)
def test_no_separator_makes_a_formula_of_text(row, decimal_comma):
    def read(separator):
        text = io.StringIO(csv_text([row], decimal_comma).removeprefix("\ufeff"), newline="")
        return [cell for line in csv.reader(text, delimiter=separator) for cell in line]

    for separator in ",;\t":
        assert not [cell for cell in read(separator) if cell.lstrip(" ").startswith(tuple("=+-@"))]
    assert [cell.replace("'", "") for cell in read(";" if decimal_comma else ",")] == row
