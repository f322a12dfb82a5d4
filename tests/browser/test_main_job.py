"""A customer and an agent, side by side."""

import re

from playwright.sync_api import expect

from tests.support.browsing import write


def test_chat_resolve_remember_confirm_correct(desk, staff, shopper):
    agent = staff("agent")
    shop, chat = shopper("sub=dana&name=Dana+Reyes")
    write(chat, "Hi, my parcel hasn't arrived.")
    agent.get_by_role("link", name="Dana Reyes").click()
    card = agent.get_by_role("region", name="Customer memory")
    expect(card).to_contain_text("Nothing yet")
    write(agent, "Sorry! What is your address?")
    expect(chat.get_by_role("log")).to_contain_text("What is your address?")
    write(chat, "14 Elm Road, Leeds")
    agent.get_by_role("radiogroup").get_by_text("Private note").click()
    write(agent, "The courier lost it")
    agent.get_by_role("radiogroup").get_by_text("Reply").click()
    write(agent, "I've sent a replacement.")
    write(chat, "Great, thanks!")
    expect(agent.get_by_role("log")).to_contain_text("Great, thanks!")
    expect(chat.get_by_role("log")).not_to_contain_text("courier")

    agent.get_by_role("button", name="Resolve").dblclick()
    address = card.get_by_role("group", name="Address")
    expect(address).to_contain_text("14 Elm Road, Leeds")
    expect(chat.get_by_role("log")).to_contain_text("This chat has ended")

    shop, chat = shopper("sub=dana&name=Dana+Reyes", shop)
    write(chat, "Same as last time, please")
    agent.get_by_role("link", name="Same as last time").click()
    expect(agent).to_have_url(re.compile("/conversations/2$"))
    agent.get_by_role("button", name="View history (1)").click()
    history = agent.get_by_role("dialog", name="Conversation History (this channel)")
    expect(history).to_contain_text("Shipping")
    expect(history).to_contain_text("Resolved")
    agent.keyboard.press("Escape")

    address.get_by_role("button", name="Ask").click()
    agent.keyboard.press("Enter")
    expect(chat.get_by_role("log")).to_contain_text("Shall we deliver to 14 Elm Road, Leeds again?")
    address.get_by_role("button", name="Confirm").click()
    expect(address).to_contain_text("2 confirmations")
    address.get_by_role("button", name="Correct").click()
    address.get_by_role("textbox").fill("9 Oak Street, York")
    agent.keyboard.press("Enter")
    expect(address).to_contain_text("Entered by Agent")
    assert (desk.fact()["value"], desk.fact()["confirmations"]) == ("9 Oak Street, York", 2)

    address.get_by_role("button", name="Delete").click()
    agent.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(address).to_have_count(0)
    agent.go_back()
    expect(agent.get_by_role("log")).to_contain_text("The courier lost it")


def test_a_live_update_disturbs_no_draft_editor_or_scroll_position(desk, staff):
    lines = ["I live at 14 Elm Road.", *(f"Line {number}" for number in range(40))]
    chat = desk.chat(*lines, key="one")
    agent = staff("agent", f"/conversations/{chat}")
    agent.get_by_label("Message", exact=True).fill("Half a thought")
    agent.get_by_role("button", name="Correct").click()
    agent.keyboard.type("Flat 2, ")
    reading = agent.get_by_text("Line 5", exact=True)
    reading.scroll_into_view_if_needed()
    place = reading.bounding_box()

    desk.chat(*lines, "I always pay by card.", key="one")
    expect(agent.get_by_role("log")).to_contain_text("pay by card")
    editor = agent.get_by_role("textbox", name="Address", exact=True)
    expect(editor).to_be_focused()
    expect(editor).to_have_value(re.compile("Flat 2, "))
    assert abs(reading.bounding_box()["y"] - place["y"]) < 2
    agent.keyboard.press("Escape")
    expect(agent.get_by_role("group", name="Payment preference")).to_be_visible()
    agent.reload()
    expect(agent.get_by_label("Message", exact=True)).to_have_value("Half a thought")


def test_the_second_editor_is_told_and_keeps_their_text(desk, staff):
    agent = staff("agent", f"/conversations/{desk.chat('I live at 14 Elm Road.')}")
    agent.get_by_role("button", name="Correct").click()
    agent.get_by_role("textbox", name="Address", exact=True).fill("2 Ash Lane")
    desk.api("PUT", "/customers/dana/memory/facts/address", {"value": "9 Oak Street"})
    agent.keyboard.press("Enter")
    expect(agent.get_by_role("group", name="Address")).to_contain_text("has set Address to “9 Oak Street”")
    agent.keyboard.press("Enter")
    expect(agent.locator(".fact .value")).to_have_text("2 Ash Lane")


def test_a_failed_message_says_so_and_is_not_doubled(desk, staff):
    agent = staff("agent", f"/conversations/{desk.chat('Hello', key='one', status='open')}")
    box = agent.get_by_label("Message", exact=True)
    box.fill("こんにちは")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("こんにちは")
    agent.route("**/messages", lambda route: route.abort(), times=1)
    box.press("Enter")
    expect(agent.get_by_text("Not sent.")).to_be_visible()
    agent.get_by_role("button", name="Try again").dblclick()
    expect(agent.locator("[data-unsent]")).to_have_count(0)
    assert [message["text"] for message in desk.api("GET", "/conversations/one")["messages"]] == ["Hello", "こんにちは"]


def test_reset_ends_a_visitors_chat_and_other_sites_cannot_show_it(desk, shopper):
    shop, chat = shopper()
    write(chat, "A secret wish")
    shop, chat = shopper(page=shop)
    expect(chat.get_by_role("log")).to_contain_text("A secret wish")
    shop.evaluate("Regulars.reset(); Regulars.open()")
    expect(chat.get_by_role("log")).to_have_text("Hello! How can we help?")

    desk.admin.do("/settings/widget/origins", origins="https://example.com")
    with shop.expect_console_message(lambda line: "frame-ancestors" in line.text):
        shop.reload()


def test_each_message_takes_its_own_direction(desk, staff):
    agent = staff("guest", f"/conversations/{desk.chat('مرحبا order 12', 'Hello שלום', status='open')}")
    assert agent.locator("[data-key] .text").evaluate_all("all => all.map(text => text.matches(':dir(rtl)'))") == [
        True,
        False,
    ]
