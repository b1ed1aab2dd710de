"""Parquet, which DuckDB reads in place."""

import glob
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import duckdb
from duckdb import ColumnExpression, ConstantExpression, Expression, FunctionExpression, LambdaExpression
from duckdb.sqltypes import DuckDBPyType

from tagrec_db.errors import InputError
from tagrec_db.readers.columns import Columns
from tagrec_db.readers.files import InputFile
from tagrec_db.storage.database import first_line
from tagrec_db.storage.session import Session

SIGNATURE = b"PAR1"

_DAMAGE = (
    duckdb.InvalidInputException,
    duckdb.NotImplementedException,
    duckdb.BinderException,
    duckdb.ConversionException,
)


@contextmanager
def explaining_damage(file: InputFile) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(f"Cannot read {file.name} as Parquet: {first_line(error)}") from None
    except duckdb.Error as error:
        # What the Parquet decoder throws has no class of its own.
        if type(error) is not duckdb.Error:
            raise
        raise InputError(f"Cannot read {file.name} as Parquet: {first_line(error)}") from None


def find_columns(session: Session, file: InputFile, chosen: Mapping[str, str]) -> Columns:
    return Columns.match(_rows(session, file).columns[:-1], chosen)


@contextmanager
def showing_cells(session: Session, file: InputFile, columns: Columns) -> Iterator[None]:
    """Show the file as `table_cells`. Tag lists and timestamps keep their types, which spares parsing them again."""
    rows = _rows(session, file)
    cells = [ColumnExpression(name) for name in columns.names]
    for mapped in set(columns.places.values()):
        cells[mapped] = _as_meant(cells[mapped], rows.types[mapped])
    nothing = ConstantExpression(None)

    def take_typed(field: str, kinds: tuple[str, ...], kind: str) -> Expression:
        place = columns.places.get(field)
        if place is None or not rows.types[place].id.startswith(kinds):
            return nothing.cast(session.connection.sqltype(kind))
        cell, cells[place] = cells[place], nothing
        return cell.cast(session.connection.sqltype(kind))

    tag_list = take_typed("tags", ("list", "array"), "varchar[]")
    exact_time = take_typed("time", ("timestamp", "date"), "timestamp")
    text = session.connection.sqltype("varchar")
    session.connection.register(
        "parquet_rows",
        rows.select(
            ColumnExpression("file_row_number"),
            FunctionExpression("list_value", *(cell.cast(text) for cell in cells)).alias("fields"),
            tag_list.alias("tag_list"),
            exact_time.alias("exact_time"),
        ),
    )
    session.run("reading/parquet_cells")
    yield
    session.connection.unregister("parquet_rows")


def _as_meant(cell: Expression, kind: DuckDBPyType) -> Expression:
    """Mends the values that a plain cast to text would misread."""
    if kind.id == "blob":
        # Hive and Impala write text without marking it as such.
        return FunctionExpression("decode", cell)
    if kind.id in ("double", "float"):
        # pandas stores whole numbers this way once one is missing.
        text = cell.cast(DuckDBPyType("varchar"))
        return FunctionExpression("regexp_replace", text, ConstantExpression(r"\.0$"), ConstantExpression(""))
    if kind.id == "struct" and isinstance(name := dict(kind.children).get("name"), DuckDBPyType):
        return _as_meant(FunctionExpression("struct_extract", cell, ConstantExpression("name")), name)
    if kind.id == "list" and isinstance(child := kind.children[0][1], DuckDBPyType) and child.id in ("blob", "struct"):
        item = _as_meant(ColumnExpression("list_item"), child)
        return FunctionExpression("list_transform", cell, LambdaExpression("list_item", item))
    return cell


def _rows(session: Session, file: InputFile) -> duckdb.DuckDBPyRelation:
    # DuckDB would take a[1].parquet for a pattern, and a folder named user=1 for a column.
    path = glob.escape(str(file.path.resolve()))
    return session.connection.read_parquet(path, file_row_number=True, hive_partitioning=False)
