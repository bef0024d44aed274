"""What Discord's clients and its stable API demand of forms and menus."""

from tests.ui.settings.test_server_page import server_page


async def test_a_prefilled_form_never_has_the_same_id_and_any_open_one_still_works(club):
    boss, page = await server_page(club)
    forms = [await boss.click(page.handle, label="Forfeit") for _ in range(2)]
    await club.restart()
    forms.append(await boss.click(page.handle, label="Forfeit"))
    assert len({form.modal["custom_id"] for form in forms}) == 3

    forms[0].modal["custom_id"] = "forfeit"  # as 1.1.0 opened it
    for form, line in zip(forms, ("make tea", "sing #1", "wash up"), strict=True):
        await boss.submit_modal(form, {"line": line})
        assert line in club.private(boss).text.replace("\\", "")


async def test_the_channel_picker_names_only_types_that_the_stable_api_has(club):
    _, page = await server_page(club)
    (types,) = (part["channel_types"] for part in page.controls if "channel_types" in part)
    assert sorted(types) == [0, 2, 5, 13, 15]
