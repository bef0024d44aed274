"""The forms and role pickers of /settings."""

import pytest

from tests.club import walk


async def server_page(club):
    boss = club.person("boss", manage_guild=True)
    return boss, await club.tap(boss, await club.say(boss, "settings"), "Server")


@pytest.mark.parametrize(("button", "key"), [("Rename the loser", "title"), ("Forfeit", "line")])
async def test_a_form_opens_with_what_was_typed_and_the_text_stays_text(club, button, key):
    boss, page = await server_page(club)
    await boss.submit_modal(await boss.click(page.handle, label=button), {key: "**tea** <@1>"})
    assert "\\*\\*tea\\*\\*" in club.private(boss).text
    assert "<@1>" not in club.private(boss).text

    form = await boss.click(page.handle, label=button)
    assert [row["component"]["value"] for row in walk(form.modal["components"])] == ["**tea** <@1>"]
    await boss.submit_modal(form, {key: ""})
    assert "tea" not in club.private(boss).text
