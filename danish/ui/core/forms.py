"""Forms with text fields. What is typed reaches the action that the form's id names."""

import secrets
from typing import NamedTuple

from discord import ui


class Field(NamedTuple):
    key: str
    label: str
    help: str
    longest: int
    value: str = ""  # what it opens with
    required: bool = True


def text_form(title: str, target: str, *fields: Field) -> ui.Modal:
    # A phone shows the values that it first saw under an id, so no id is used twice.
    form = ui.Modal(title=title, custom_id=f"{target}#{secrets.token_hex(4)}")
    for field in fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.key,
            default=field.value or None,
            required=field.required,
            max_length=field.longest,
        )
        form.add_item(ui.Label(text=field.label, description=field.help, component=box))
    # Forms are routed by custom id, so discord.py must not keep this one.
    form.stop()
    return form


def target_of(form_id: str) -> str:
    return form_id.partition("#")[0]
