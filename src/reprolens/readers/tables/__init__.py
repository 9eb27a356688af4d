"""Tables as people save them: CSV, TSV and workbooks, with any separator and a title above the header."""

from reprolens.readers.tables.cells import name_key as name_key
from reprolens.readers.tables.file import TableFile as TableFile
from reprolens.readers.tables.file import read_table as read_table
from reprolens.readers.tables.table import Table as Table
