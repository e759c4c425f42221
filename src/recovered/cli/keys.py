"""`recovered keys`."""

from typing import Annotated

import typer

from recovered.cli.command import Commands
from recovered.cli.options import JsonFlag
from recovered.cli.output import print_json, printable
from recovered.cli.runs import open_service

app = Commands(help="Make, list and revoke people's and clinicians' keys.", no_args_is_help=True)


@app.command()
def add(
    role: Annotated[str, typer.Argument(help="person or clinician.")],
    holder: Annotated[
        str, typer.Argument(metavar="ID", help="The person's id, or the clinician's name.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Make a key and print it, this once. From the first on, the server asks everyone for one."""
    from recovered.service.http.sharing import add_key

    with open_service() as service:
        made = add_key(service, {"role": role, "id": holder})
    if as_json:
        print_json(made)
        return
    typer.echo(made.key)
    typer.echo(f"That is key {made.key_id}. It is not shown again.", err=True)


@app.command("list")
def list_keys(as_json: JsonFlag = False) -> None:
    """Who has a key. The keys themselves are not kept."""
    with open_service() as service:
        keys = service.store.keys.where()
    if as_json:
        print_json(keys)
        return
    for key in keys:
        made, state = key.created_at.astimezone(), "revoked" if key.revoked_at else "in use"
        typer.echo(printable(f"{key.key_id}  {made:%Y-%m-%d}  {state:7}  {key.role:9}  {key.id}"))
    if not keys:
        typer.echo("There are no keys; `recovered keys add person ID` makes one.", err=True)


@app.command()
def revoke(key_id: Annotated[str, typer.Argument(help="From `recovered keys list`.")]) -> None:
    """End a key, and every session that it opened."""
    with open_service() as service:
        key = service.store.keys.revoke(key_id)
    typer.echo(printable(f"Revoked that key of {key.role} {key.id}."))
