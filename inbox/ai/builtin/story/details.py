"""Finer words for a matter. They change how a summary reads, and never its topic."""

from typing import NamedTuple


class Detail(NamedTuple):
    # The issues that it makes more exact.
    issues: tuple[str, ...]
    act: str
    act_on_goods: str = ""


_UNHAPPY = ("quality", "upset", "service", "damage")
_TERMS = ("product", "availability", "delivery", "delivery_terms", "address", "payment")

# The first that fits is used.
DETAILS = {
    "marked_delivered": Detail(
        ("late", "delivery"),
        "had not received an order shown as delivered",
        "had not received the {} shown as delivered",
    ),
    "wrong_place": Detail(
        ("late", "delivery", "address", "courier", "upset"), "said a delivery went to the wrong place"
    ),
    "wrong_item": Detail((*_UNHAPPY, "missing_item", "delivery"), "received the wrong item"),
    "wrong_size": Detail(("return",), "wanted to return something that did not fit", "found that the {} did not fit"),
    "cold": Detail(_UNHAPPY, "said their food arrived cold", "said the {} arrived cold"),
    "rude": Detail((*_UNHAPPY, "courier"), "complained about how they were treated"),
    "no_show": Detail(("service", "upset", "booking", "late"), "said that nobody came as arranged"),
    "stain": Detail(("damage", "quality"), "reported a stain", "reported a stain on the {}"),
    "leak": Detail(("damage", "device"), "reported a leak", "reported a leak from the {}"),
    "crash": Detail(("site_fault",), "said the website or app crashes or freezes"),
    "slow": Detail(("site_fault",), "said the website or app is slow"),
    "checkout": Detail(("site_fault", "site"), "had trouble with the basket or checkout"),
    "search": Detail(("site_fault", "site"), "had trouble with the search"),
    "locked": Detail(("sign_in", "password"), "was locked out of their account"),
    "reschedule": Detail(
        ("booking", "delivery", "change_order"), "asked to move a booking or delivery to another time"
    ),
    "copy": Detail(("invoice",), "asked for a copy of a bill or receipt"),
    "code": Detail(("price", "product", "wrong_charge"), "asked about a promotion"),
    "care": Detail(("product",), "asked how to care for a product", "asked how to care for the {}"),
    "size": Detail(("product", "availability"), "asked about sizes", "asked about sizes for the {}"),
    "material": Detail(("product",), "asked about materials", "asked about the material of the {}"),
    "warranty": Detail(("product",), "asked about the warranty", "asked about the warranty on the {}"),
    "policy": Detail(("product",), "asked about our policies"),
    "sold_out": Detail(("availability", "upset"), "asked about an item that was sold out", "found the {} sold out"),
    "refund_status": Detail(("refund",), "asked how their refund was coming along"),
    "area": Detail(_TERMS, "asked whether we deliver to an area"),
    "ways_to_pay": Detail(_TERMS, "asked which ways to pay we accept"),
    "moved": Detail(("address", "details", "delivery"), "told us that they have moved"),
}

# What they told us, by field or by the cue that a note holds.
FIELDS = {
    "address": "address",
    "usual_order": "usual order",
    "language": "preferred language",
    "payment": "preferred way to pay",
    "branch": "branch or staff preference",
}
INSTRUCTIONS = {
    "premises": "delivery instructions",
    "paperwork": "requirements for paperwork",
    "channel": "contact preferences",
    "availability": "preferred times",
}
