"""Reading a column of many rows as one value, which is much quicker than fetching the rows."""

from typing import Any

import numpy as np
from django.db.models import Aggregate, QuerySet, TextField
from numpy.typing import NDArray

Ids = NDArray[np.int64]


class Joined(Aggregate):
    """Join a column's values with newlines, in no particular order."""

    name = "Joined"
    function = "STRING_AGG"
    template = "%(function)s(CAST(%(expressions)s AS text), '\n')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def ids_in(rows: QuerySet[Any], field: str) -> Ids:
    """Return the rows' values of an integer field."""
    return parse_ids(rows.aggregate(ids=Joined(field))["ids"])


def parse_ids(joined: str | None) -> Ids:
    """Return the values of an integer field that were `Joined`."""
    return np.fromstring(joined or "", np.int64, sep="\n")
