from playwright.sync_api import expect


def write(where, text):
    box = where.locator("[data-composer] textarea")
    box.fill(text)
    box.press("Enter")
    expect(where.locator("[data-key]").filter(has_text=text)).to_be_visible()
