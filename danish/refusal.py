"""A request that the table turns down."""


class Refused(Exception):
    """Nothing has changed. The catalogue entry `refused.<code>` says why, given `values`."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values
