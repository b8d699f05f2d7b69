"""How every command ends on bad input."""

from typing import NoReturn

import typer


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)
