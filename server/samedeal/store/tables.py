"""What every table is made of. Each table is declared beside its queries."""

from sqlalchemy import BigInteger, Boolean, Column, Dialect, ForeignKey, MetaData, Text, TypeDecorator

METADATA = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_%(column_0_name)s_reference",
        "ix": "%(table_name)s_by_%(column_0_N_name)s",
    }
)


class Id(TypeDecorator[str]):
    """Text that may come straight from a request. It sorts as Python sorts it."""

    impl = Text().with_variant(Text(collation="C"), "postgresql")
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")  # PostgreSQL refuses a NUL, where no id has one.


def reference(name: str, target: str, *, primary_key: bool = False, index: bool = False) -> Column[str]:
    """Returns a column whose row is deleted with the row that it names."""
    key = ForeignKey(target, ondelete="CASCADE")
    return Column(name, Id, key, nullable=False, primary_key=primary_key, index=index)


def text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False)


def number(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, default=0)


def flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, default=False)
