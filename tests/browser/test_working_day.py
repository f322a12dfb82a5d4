import base64

from playwright.sync_api import expect

from inbox.conversations.models import Conversation
from tests.support.browsing import write
from tests.support.mail_servers import mail

DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def test_a_mornings_work_by_keyboard_alone(desk, staff):
    desk.chat("I live at 14 Elm Road.", days_ago=5, details={"name": "Dana Reyes"})
    desk.agent.do("/replies", shortcut="booked", text="That is booked, {{customer.first_name}}.")
    for customer, said in (("pat", "Buy my coins"), ("omar", "Is my kettle mended?"), ("dana", "Same again please")):
        desk.chat(said, customer=customer, status="open")
    agent = staff("agent")
    keys, thread, rows = agent.keyboard, agent.get_by_role("log"), agent.locator("a.row")

    keys.press("j")
    expect(thread).to_contain_text("Same again please")
    keys.press("c")
    expect(agent.get_by_role("group", name="Address")).to_contain_text("2 confirmations")
    keys.type("r/boo\n")
    expect(agent.get_by_label("Message", exact=True)).to_have_value("That is booked, Dana.")
    keys.press("Enter")
    expect(thread).to_contain_text("That is booked, Dana.")
    keys.press("Escape")
    keys.press("e")
    expect(rows).to_have_count(2)

    keys.press("j")
    expect(thread).to_contain_text("kettle")
    keys.press("a")
    expect(thread).to_contain_text("Agent took this")
    keys.type("n@man\nplease look\n")
    expect(thread).to_contain_text("@Manager please look")
    keys.press("Escape")
    keys.press("l")
    expect(agent.get_by_label("Add a label")).to_be_focused()
    keys.type("Repairs\n")
    expect(rows.first).to_contain_text("Repairs")
    keys.press("j")
    expect(thread).to_contain_text("coins")
    keys.press("k")
    expect(thread).to_contain_text("kettle")
    keys.press("s")
    expect(rows).to_have_count(1)

    keys.press("j")
    expect(thread).to_contain_text("coins")
    keys.press("Control+k")
    keys.type("mark spam\n")
    expect(agent.get_by_text("All caught up")).to_be_visible()
    assert [conversation.status for conversation in desk.rows(Conversation)[1:]] == ["spam", "snoozed", "resolved"]
    keys.press("?")
    expect(agent.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    keys.press("Escape")
    keys.press("/")
    expect(agent.get_by_role("searchbox")).to_be_focused()
    keys.type("kettle")
    expect(agent.locator("mark")).to_have_text("kettle")


def test_one_customer_on_three_channels_has_one_card_once_linked(desk, post_office, meta, staff, shopper):
    _, chat = shopper("sub=dana&name=Dana+Reyes")
    for text in ("Hello", "I live at 14 Elm Road.", "Thanks"):
        write(chat, text)
    first = mail("I always pay by card.")
    post_office.deliver(first, *(mail(text, References=first["Message-ID"]) for text in ("One more thing", "Thanks")))
    meta.post(*(meta.message(text) for text in ("Hello", "I usually order two rye loaves.", "Thanks")))
    manager = staff("manager")
    expect(manager.locator("a.row")).to_have_count(3)
    for box in manager.get_by_role("checkbox", name="Select").all():
        box.check()
    manager.get_by_role("button", name="Apply").click()
    expect(manager.get_by_text("All caught up")).to_be_visible()

    manager.goto("/customers/1")
    for _ in range(2):
        manager.get_by_label("More actions").click()
        manager.get_by_role("button", name="Merge or link channels").click()
        manager.get_by_role("button", name="Preview").first.click()
        with manager.expect_navigation():
            manager.get_by_role("button", name="Merge", exact=True).click()
    for conversation in (1, 2, 3):
        manager.goto(f"/conversations/{conversation}")
        expect(manager.locator(".fact .value")).to_have_text(["14 Elm Road", "two rye loaves", "Card"])
    manager.get_by_role("button", name="View history (3)").click()
    expect(manager.get_by_role("dialog", name="Conversation History", exact=True)).to_contain_text("WhatsApp")


def test_typing_colleagues_pictures_and_the_notification(desk, staff, shopper):
    _, chat = shopper("sub=dana&name=Dana")
    write(chat, "Hello")
    agent, manager = staff("agent", "/conversations/1"), staff("manager", "/conversations/1")
    expect(agent.locator("#presence")).to_have_text("Manager is also here")
    expect(manager.locator("#presence")).to_have_text("Agent is also here")
    agent.get_by_label("Message", exact=True).press_sequentially("Look")
    expect(manager.locator("#presence")).to_have_text("Agent is typing…")
    expect(chat.get_by_text("Typing…")).to_be_visible()

    agent.get_by_label("Message", exact=True).evaluate(
        """(box, bytes) => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([new Uint8Array(bytes)], "pasted.png"));
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        list(DOT),
    )
    agent.keyboard.press("Enter")
    expect(chat.get_by_alt_text("pasted.png")).to_have_js_property("naturalWidth", 1)
    chat.get_by_label("Attach a file").set_input_files(
        {"name": "receipt.txt", "mimeType": "text/plain", "buffer": b"42"}
    )
    chat.locator("textarea").press_sequentially("Here")
    expect(agent.locator("#presence")).to_contain_text("The customer is typing…")
    chat.locator("textarea").press("Enter")
    expect(agent.get_by_role("link", name="receipt.txt")).to_be_visible()

    # The browser under test shows no notifications and never loses the focus, so both are played here.
    manager.evaluate(
        """() => {
            document.hasFocus = () => false;
            window.Notification = class extends EventTarget {
                static permission = "granted";
                constructor(title) { super(); document.body.dataset.notified = title; }
            };
        }"""
    )
    desk.chat("A new question", customer="omar", status="open")
    expect(manager.locator("body")).to_have_attribute("data-notified", "New work in the inbox")
    expect(manager).to_have_title("(1) Inbox · Juniper")
