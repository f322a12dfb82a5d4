from playwright.sync_api import expect


def test_an_admin_chooses_fields_and_retention(desk, staff):
    desk.chat("I live at 14 Elm Road.", days_ago=100)
    admin = staff("admin")
    admin.get_by_role("link", name="AI Agent").click()
    admin.get_by_role("link", name="Customer memory").click()
    admin.get_by_role("switch", name="Preferred branch").check()
    expect(admin.get_by_role("status")).to_have_text("Saved.")

    admin.get_by_role("button", name="Add a field").click()
    dialog = admin.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Allergies")
    dialog.get_by_label("Description").fill("The size they wear")
    admin.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("never holds health")
    dialog.get_by_label("Name").fill("Shoe size")
    admin.keyboard.press("Enter")
    expect(admin.get_by_role("switch", name="Shoe size")).to_be_checked()

    retention = admin.get_by_label("Retention", exact=True)
    retention.select_option("90")
    expect(dialog).to_contain_text("1 fact")
    dialog.get_by_role("button", name="Cancel").click()
    expect(retention).to_have_value("180")
    assert desk.facts()
    retention.select_option("90")
    dialog.get_by_role("button", name="Shorten and delete").click()
    expect(admin.get_by_label("Retention of Address")).to_contain_text("Default (90 days)")
    expect(retention).to_have_value("90")
    expect(admin.get_by_role("switch", name="Preferred branch")).to_be_checked()
    assert desk.facts() == {}


def test_a_manager_deletes_all_memory_and_an_open_card_empties(desk, staff):
    agent = staff("agent", f"/conversations/{desk.chat('I live at 14 Elm Road.')}")
    manager = staff("manager", "/ai/memory")
    expect(manager.get_by_role("switch", name="Customer memory")).to_be_disabled()
    manager.get_by_role("button", name="Delete all memory").click()
    dialog = manager.get_by_role("dialog")
    expect(dialog).to_contain_text("1 fact")
    dialog.get_by_role("button", name="Delete all memory").click()
    expect(dialog.get_by_role("alert")).to_have_text("Type DELETE to confirm.")
    manager.keyboard.type("DELETE\n")
    expect(dialog).to_have_count(0)
    expect(agent.get_by_role("region", name="Customer memory")).to_contain_text("Nothing yet")


def test_a_refused_company_note_stays_in_the_box(desk, staff):
    desk.chat("Hello", details={"company": "Acme"})
    admin = staff("admin", "/companies/1")
    box = admin.get_by_label("New note")
    box.fill("They are on the Enterprise plan.")
    admin.get_by_role("button", name="Add note").click()
    expect(admin.get_by_role("alert")).to_contain_text("cannot hold plans")
    expect(box).to_have_value("They are on the Enterprise plan.")
    box.fill("Show 20% VAT on invoices.")
    admin.get_by_role("button", name="Add note").click()
    expect(admin.get_by_role("listitem")).to_contain_text("Show 20% VAT")
    expect(box).to_have_value("")


def test_a_sheet_is_previewed_and_then_imported(staff):
    manager = staff("manager", "/customers/import")
    manager.get_by_label("CSV file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name;email\nPat;p@example.com"}
    )
    expect(manager.get_by_text("1 new")).to_be_visible()
    manager.get_by_role("button", name="Import", exact=True).click()
    expect(manager.get_by_role("link", name="Pat")).to_be_visible()
    manager.get_by_role("searchbox").fill("nobody")
    expect(manager.get_by_text("Nobody matches")).to_be_visible()


def test_an_invitation_shows_its_link(staff):
    admin = staff("admin", "/settings/team")
    admin.get_by_role("button", name="Invite").click()
    admin.keyboard.type("nia@example.com\n")
    expect(admin.get_by_role("dialog", name="A link for Nia")).to_contain_text("/password/")
    expect(admin.get_by_text("Invited")).to_be_attached()
