import pytest

HEADER = "id,data,code,readme,model,hyperparameters,training,readability"


@pytest.fixture
def table(tmp_path):
    """Write rows of levels as a table of ratings. Papers are p0, p1...; None is a blank."""

    def write(rows, name="ratings.csv"):
        lines = [
            ",".join([f"p{at}", *("" if level is None else str(level) for level in row)])
            for at, row in enumerate(rows)
        ]
        path = tmp_path / name
        path.write_text("\n".join([HEADER, *lines]) + "\n")
        return path

    return write


@pytest.fixture
def file(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def book(tmp_path):
    """Write a workbook from sheet name -> rows. `edit` may change it before it is saved."""
    import openpyxl

    def write(sheets, edit=None):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(workbook)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write
