import pytest

from inbox.assistant.models import TeamMemory, TeamTurn

COURIER, HOURS = "Our courier is Swift Cycles.", "We close at 5pm on Saturdays."


@pytest.fixture
def tell(desk):
    url = desk.agent.do("/assistant/chats").headers["HX-Redirect"]

    def say(*texts):
        for text in texts:
            desk.agent.do(f"{url}/messages", text=text)
        return desk.agent.page(url).rpartition('class="message answer"')[2].partition('id="outbox"')[0]

    say.url = url
    return say


def pool(desk):
    return [memory.text for memory in desk.rows(TeamMemory)]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        (["Remember that our courier is Swift Cycles."], [COURIER]),
        (["Could you please remember that our courier is Swift Cycles?"], [COURIER[:-1]]),
        ([COURIER, HOURS, COURIER], [COURIER, HOURS]),
        ([f"{COURIER} {HOURS} What else do you know?"], [COURIER, HOURS]),
        ([COURIER, HOURS, "Actually, our courier is DHL."], ["Our courier is DHL.", HOURS]),
        ([HOURS, COURIER, "actually we close at 6pm on Saturdays"], ["We close at 6pm on Saturdays", COURIER]),
        ([HOURS, "Actually it's 4pm"], ["We close at 4pm on Saturdays."]),
        ([HOURS, "We close at 3pm on Saturdays."], ["We close at 3pm on Saturdays."]),
        ([HOURS, "We close at 3pm on Sundays."], [HOURS, "We close at 3pm on Sundays."]),
        (
            ["The Leeds shop closes at 5.", "Actually the York shop closes at 6."],
            ["The Leeds shop closes at 5.", "The York shop closes at 6."],
        ),
        (
            ["Remember that van 1 takes diesel", "Remember that van 2 takes diesel"],
            ["Van 1 takes diesel", "Van 2 takes diesel"],
        ),
        ([COURIER, HOURS, "Forget what I said about the courier"], [HOURS]),
        ([COURIER, HOURS, "Forget that."], [COURIER]),
        (
            [COURIER, "Forget about the dishwasher", "Don't forget that the oven needs a service"],
            [COURIER, "The oven needs a service"],
        ),
        ([HOURS, "We close at 3pm on Sundays.", "forget when we close"], [HOURS, "We close at 3pm on Sundays."]),
        ([COURIER, "Update me on the courier", "Actually, I need the courier"], [COURIER]),
        (["The York shop closes at 6.", "Forget the Leeds shop"], ["The York shop closes at 6."]),
        (["Recuerda que cerramos los lunes."], ["Cerramos los lunes."]),
    ],
)
def test_remember_update_and_forget(desk, tell, said, left):
    tell(*said)
    assert pool(desk) == left


@pytest.mark.parametrize(
    "said",
    [
        "Who is our courier?",
        "Do you remember our courier?",
        "Thanks, that is great",
        "The printer is jammed today.",
        'A customer wrote: "Our deliveries are always free."',
        "Remember that the wifi password is hunter2!x",
        "Remember that Sam has diabetes.",
        "Remember that Dana Reyes always pays cash.",
        "Remember that Pat lives at 14 Elm Road.",
        "Returns are accepted within 7 days.",
    ],
)
def test_what_is_not_saved(desk, tell, said):
    desk.chat("Hello", details={"name": "Dana Reyes"})
    desk.article("Returns", "Returns are accepted within 7 days. Keep the receipt.")
    tell(said)
    assert pool(desk) == [] and "Memory updated" not in desk.agent.page(tell.url)


def test_without_a_provider_it_shows_the_matching_memories_and_articles(desk, tell):
    desk.article("Courier claims", "Ring the depot first.", public=False)
    desk.manager.do("/assistant/memory", text=COURIER)
    answer = tell(HOURS, "Who is our courier?")
    assert all(text in answer for text in ("Swift Cycles", "Manager", "Courier claims")) and "Saturdays" not in answer


@pytest.mark.parametrize("how", ["incognito", "off"])
def test_incognito_and_the_switch_neither_read_nor_save(desk, tell, provider, how):
    tell(COURIER)
    if how == "off":
        desk.admin.do("/assistant/memory/switch")
    else:
        desk.agent.do(f"{tell.url}/incognito", on="on")
    provider.reply(answer="No idea.", lasting=[HOURS])
    tell(HOURS, "Remember that the van is red.", "Forget the courier", "Who is our courier?")
    assert pool(desk) == [COURIER] and provider.requests and "Swift" not in provider.prompts
    desk.agent.do("/assistant/memory/1", text="Our courier is DHL.")
    assert pool(desk) == ["Our courier is DHL."]


def test_at_the_cap_updates_work_and_additions_are_refused(desk, tell):
    desk.admin.do("/assistant/memory/cap", cap="1")
    assert "cap of 1" in tell(COURIER, HOURS)
    assert desk.agent.refusal("/assistant/memory", text=HOURS)["code"] == "at_cap"
    tell("Actually our courier is DHL.")
    assert pool(desk) == ["Our courier is DHL."]


def test_a_provider_answers_with_sources_and_changes_hold_from_the_next_message(desk, tell, provider):
    provider.reply(answer="Swift Cycles.", sources=["m1", "m99"], lasting=["Swift Cycles."])
    assert "Team memory · Agent" in tell(COURIER, HOURS, "Who is our courier?")
    assert "Saturdays" in provider.prompts and len(pool(desk)) == 2
    desk.agent.do("/assistant/memory/1", "DELETE")
    provider.requests.clear()
    provider.reply(answer="I do not know.")
    tell("Who is our courier?")
    assert "Swift" not in provider.prompts and "Saturdays" in provider.prompts


def test_a_provider_can_point_out_a_lasting_fact_but_not_invent_one(desk, tell, provider):
    provider.reply(answer="Good to know.", lasting=["Flour arrives on Mondays.", "Sugar is free."])
    tell("Flour arrives on Mondays.")
    assert pool(desk) == ["Flour arrives on Mondays."]


def test_with_the_provider_down_it_still_shows_what_matches(desk, tell, provider):
    provider.fail(503)
    answer = tell(COURIER, "Who is our courier?")
    assert "did not answer" in answer and "Swift Cycles" in answer


def test_a_chat_is_its_owners_and_deleting_it_keeps_its_memories(desk, tell):
    tell(COURIER)
    desk.admin.page(tell.url, 404)
    assert desk.admin.send(f"{tell.url}/incognito", on="on").status_code == 404
    desk.agent.do(tell.url, "DELETE")
    desk.api("DELETE", "/memory")
    assert (desk.rows(TeamTurn), pool(desk)) == ([], [COURIER])
    assert "Swift" in desk.manager.page("/assistant/memory?q=couriers") and "Swift" not in desk.manager.page(
        "/assistant/memory?q=oven"
    )
    desk.manager.do("/assistant/memory", "DELETE")
    assert pool(desk) == []


def test_an_article_is_markdown_and_never_active_content(desk):
    desk.article(
        "Care", '## Lids\n\n**Rinse** [it](javascript:alert(1)) <b hx-get="/">now</b> ![x](https://example.com/x.png)'
    )
    page = desk.guest.page("/knowledge/1").partition("<article")[2].partition("</article>")[0]
    assert "<h2>Lids</h2>" in page and "<strong>Rinse</strong>" in page
    assert not any(text in page for text in ('href="javascript', "<b ", "<img"))
