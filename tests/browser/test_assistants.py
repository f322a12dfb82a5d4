from playwright.sync_api import expect

from tests.support.browsing import write


def test_same_as_last_time(desk, staff, shopper):
    desk.chat("I live at 14 Elm Road.", days_ago=9)
    admin = staff("admin", "/ai")
    admin.get_by_role("switch", name="Widget").check()
    expect(admin.get_by_role("status")).to_have_text("Saved.")
    _, chat = shopper("sub=dana&name=Dana")
    write(chat, "Same as last time")
    expect(chat.get_by_role("log")).to_contain_text("Shall we deliver to 14 Elm Road again?")
    chat.get_by_role("button", name="Yes").click()
    expect(chat.get_by_role("log")).to_contain_text("passing this to our team")
    expect(chat.get_by_role("button", name="Yes")).to_have_count(0)

    admin.goto("/conversations/2")
    expect(admin.get_by_role("group", name="Address")).to_contain_text("Confirmed")
    admin.get_by_role("button", name="Given 1 memory").click()
    expect(admin.get_by_role("dialog")).to_contain_text("Address: 14 Elm Road")


def test_remember_update_forget_and_incognito(staff):
    agent = staff("agent", "/assistant")
    agent.get_by_role("button", name="New chat").click()
    answer, chip = agent.locator(".answer").last, agent.get_by_role("button", name="Memory updated")
    write(agent, "Remember that our courier is Swift Cycles.")
    write(agent, "Actually, our courier is DHL.")
    chip.click()
    expect(agent.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Our courier is DHL.")
    agent.keyboard.press("Escape")

    agent.get_by_role("switch", name="Incognito").check()
    expect(agent.get_by_role("log")).to_contain_text("Incognito")
    write(agent, "Who is our courier?")
    expect(answer).to_contain_text("I found nothing")
    agent.get_by_role("switch", name="Incognito").uncheck()
    expect(agent.get_by_role("log")).not_to_contain_text("Incognito")
    write(agent, "So who is the courier?")
    expect(answer).to_contain_text("Our courier is DHL.")

    write(agent, "Forget the courier.")
    expect(answer).to_contain_text("Forgotten.")
    agent.get_by_role("link", name="Team memory", exact=True).click()
    expect(agent.get_by_text("Nothing yet")).to_be_visible()


def test_ai_assist_fills_the_reply_box_and_can_be_undone(desk, staff, provider):
    provider.reply(text="Ya está en camino.")
    agent = staff("agent", f"/conversations/{desk.chat('Hola', status='open')}")
    box = agent.get_by_label("Message", exact=True)
    box.fill("It is on its way.")
    agent.get_by_text("AI Assist").click()
    agent.get_by_role("button", name="Translate into Spanish").click()
    expect(box).to_have_value("Ya está en camino.")
    box.press("Control+z")
    expect(box).to_have_value("It is on its way.")
