"""Small files that would unfold to more than the memory holds."""

import io
import os
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

ROWS = [["date", "chance", "rain (mm)"], ["2026-01-01", "30", "0"], ["2026-01-02", "60", "2"]]
CAP = 1_500_000_000


def xlsx_with_stray(row, column):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate(ROWS):
            sheet.write_row(at, 0, cells)
        sheet.write(row, column, "x")
    return data.getvalue()


def ods_with(last_rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
            f"{rows}{last_rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def csv_with(header_end):
    days = (
        f"{1900 + at // 300}-{at % 300 // 25 + 1:02}-{at % 25 + 1:02},30,0" for at in range(20_000)
    )
    return "\n".join([",".join(ROWS[0]) + header_end, *days]).encode()


FAR_CELL = (
    '<table:table-row table:number-rows-repeated="90000"><table:table-cell/></table:table-row>'
    '<table:table-row><table:table-cell table:number-columns-repeated="1000"/>'
    '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell></table:table-row>'
)
REPEATED_TEXT = (
    '<table:table-row table:number-rows-repeated="5000">'
    '<table:table-cell table:number-columns-repeated="100" office:value-type="string">'
    f"<text:p>{'x' * 9000}</text:p></table:table-cell></table:table-row>"
)
FILES = {
    "near.xlsx": (lambda: xlsx_with_stray(2000, 200), "2 forecasts"),
    "far.xlsx": (lambda: xlsx_with_stray(1800, 16383), "far outside"),
    "corner.xlsx": (lambda: xlsx_with_stray(1048575, 16383), "far outside"),
    "far.ods": (lambda: ods_with(FAR_CELL), "far outside"),
    "repeated.ods": (lambda: ods_with(REPEATED_TEXT), "far outside"),
    "commas.csv": (lambda: csv_with("," * 16_000), "20,000 forecasts"),
    "wide.csv": (lambda: csv_with("," * 1_900 + "x"), "far outside"),
    "stray.csv": (lambda: csv_with("," * 16_000 + "x"), "far outside"),
}


def import_under_a_cap(path):
    """What the command said, and the most memory that it or its helper took."""
    import resource

    command = [sys.executable, "-m", "forecastdesk", "--journal", path.with_suffix(".fdesk")]
    with subprocess.Popen(
        [*command, "import", path, "--series", "S"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"LC_ALL": "C"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    ) as process:
        said = process.stdout.read()
        return said, os.wait4(process.pid, 0)[2].ru_maxrss * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory as only Linux can")
@pytest.mark.parametrize("name", FILES)
def test_it_is_read_or_clearly_refused(tmp_path, name):
    make, expected = FILES[name]
    (tmp_path / name).write_bytes(make())
    said, memory = import_under_a_cap(tmp_path / name)
    assert expected in said
    assert memory < 800_000_000
