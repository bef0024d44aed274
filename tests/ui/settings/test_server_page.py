"""The forms and role pickers of /settings."""

import discord
import pytest

from danish.i18n import LANGUAGES
from tests.club import walk


async def server_page(club):
    boss = club.person("boss", manage_guild=True, manage_roles=True)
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


@pytest.mark.parametrize("purpose", ["call_role", "loser_role", "champion_role"])
async def test_a_role_is_picked_and_cleared(club, purpose):
    boss, page = await server_page(club)
    page, role = await club.tap(boss, page, "Roles"), club.guild.create_role("Cards")
    for picked, stored in [([role], role.id), ([], None)]:
        await boss.select(page.handle, picked, custom_id=f"role:{purpose}")
        assert getattr(await club.services.settings.of(club.guild.id), purpose) == stored


async def test_a_role_that_the_bot_will_not_give_is_explained(club):
    boss, page = await server_page(club)
    page = await club.tap(boss, page, "Roles")
    assert "⚠️" not in page.text
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    await club.env.settle()
    await boss.select(page.handle, [mods], custom_id="role:loser_role")
    assert f"⚠️ {LANGUAGES['en']('role.powerful')}" in club.private(boss).text


async def test_where_the_bot_is_a_guest_it_says_that_it_needs_a_server(club):
    boss = club.person("boss", manage_guild=True)
    with club.as_guests(boss):
        assert "belong to a server" in (await club.say(boss, "settings")).text
