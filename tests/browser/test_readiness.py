"""Whatever is on the screen works, however slow the network or fast the person."""

from playwright.sync_api import expect

PRESS_ON_ARRIVAL = """() => new MutationObserver((_, observer) => {
  observer.disconnect();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
}).observe(document.getElementById("work"), { childList: true })"""


def test_a_shortcut_works_the_moment_that_a_conversation_shows(desk, staff):
    desk.chat("Is my kettle mended?", customer="omar", status="open")
    desk.chat("Same again please", status="open")
    agent = staff("agent", "/conversations/2")
    agent.evaluate(PRESS_ON_ARRIVAL)
    agent.get_by_role("link", name="kettle").click()
    expect(agent.get_by_role("log")).to_contain_text("Agent took this")


def test_a_page_does_not_show_before_its_buttons_work(desk, staff):
    desk.chat("I live at 14 Elm Road.")
    agent, held = staff("agent"), []
    agent.route("**/controls.js", lambda route: held.append(route))
    agent.goto(f"/customers/{desk.customer_id()}", wait_until="commit")
    expect(agent.get_by_role("group", name="Address")).to_be_attached()
    agent.evaluate("requestAnimationFrame(() => (window.wasPainted = true))")
    agent.wait_for_timeout(300)
    assert not agent.evaluate("window.wasPainted")
    held[0].continue_()
    agent.get_by_role("group", name="Address").get_by_role("button", name="Correct").click()
    expect(agent.get_by_role("button", name="Save").first).to_be_visible()
