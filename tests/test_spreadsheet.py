from bullscows.spreadsheet import csv_text


def test_text_stays_text_and_numbers_stay_numbers():
    rows = [["Zoë, 7B", "=1+1", "\t@x", "0123", ""], [-2, -0.25, -0.0001, None]]
    expected = "\ufeff\"Zoë, 7B\",'=1+1,'\t@x,'0123,\r\n-2,-0.250,0.000,\r\n"
    assert csv_text(rows) == expected
