"""The matters that a chat can be about, and the English words that a summary has for them."""

from typing import NamedTuple

from inbox.ai.reading import Topic


class Issue(NamedTuple):
    topic: Topic
    # How surely one mention of it tells the topic.
    weight: float
    # Follows "The customer".
    act: str
    # Follows "still waiting for".
    awaited: str
    # Says the same as `act`, of named goods. Empty where goods are beside the point.
    act_on_goods: str = ""
    # A mere mention of the subject, which by itself asks nothing of us.
    is_vague: bool = False
    # So exact a claim that likeness to its examples is not enough to make it.
    needs_cue: bool = False


_ACCESS = "access to their account"
_COMPLAINT = "an answer"
_DELIVERY = "an answer about the delivery"
_CHANGE = "the change to be confirmed"

ISSUES = {
    "double_charge": Issue(
        "Billing",
        4,
        "reported being charged twice",
        "the second charge to be put right",
        "reported being charged twice for the {}",
        needs_cue=True,
    ),
    "wrong_charge": Issue(
        "Billing", 2.5, "queried a charge", "it to be explained or corrected", "queried a charge for the {}"
    ),
    "declined": Issue("Billing", 3.5, "could not get a payment through", "the payment to go through", needs_cue=True),
    "payment": Issue("Billing", 1.5, "raised a question about paying", "the payment to be sorted out", is_vague=True),
    "invoice": Issue("Billing", 2, "asked about a bill or receipt", "an answer", "asked about the bill for the {}"),
    "subscription": Issue("Billing", 2.2, "asked about their ongoing service", "an answer about it"),
    "late": Issue(
        "Shipping", 3, "asked where their order was", "news of the delivery", "chased the delivery of the {}"
    ),
    "delivery": Issue(
        "Shipping", 1.2, "asked about a delivery", "an answer", "asked about delivery of the {}", is_vague=True
    ),
    "delivery_terms": Issue("Shipping", 4.5, "asked about delivery options or charges", _DELIVERY),
    "courier": Issue("Shipping", 0.8, "wrote about one of our drivers", _DELIVERY, is_vague=True),
    "address": Issue(
        "Shipping", 2, "wrote about where to deliver", "the delivery details to be confirmed", is_vague=True
    ),
    "missing_item": Issue(
        "Shipping", 1.5, "reported part of an order missing", "what was missing", "reported the {} missing"
    ),
    "change_order": Issue(
        "Shipping", 1.5, "asked to change an order", _CHANGE, "asked to change their order for the {}"
    ),
    "site": Issue("Technical Issue", 0.4, "asked about the website or app", "an answer", is_vague=True),
    "site_fault": Issue("Technical Issue", 3.2, "reported trouble with the website or app", "a fix"),
    "device": Issue("Technical Issue", 2.2, "reported something not working", "a fix", "reported trouble with the {}"),
    "password": Issue("Account Access", 3.5, "needed help with signing in", _ACCESS),
    "sign_in": Issue("Account Access", 3.5, "could not get into their account", _ACCESS),
    "account": Issue("Account Access", 1.9, "asked to set up or change an account", _CHANGE),
    "refund": Issue("Refund Request", 4, "asked about a refund", "an answer on it", "asked about a refund for the {}"),
    "return": Issue(
        "Refund Request", 3.5, "asked about a return", "the return to be settled", "asked about returning the {}"
    ),
    "damage": Issue("Complaint", 1.8, "reported damaged goods", "it to be put right", "reported damage to the {}"),
    "quality": Issue("Complaint", 2, "was unhappy with what they got", "it to be put right", "was unhappy with the {}"),
    "service": Issue("Complaint", 2.8, "complained about our service", _COMPLAINT),
    "upset": Issue("Complaint", 1.5, "raised a complaint", _COMPLAINT, "raised a complaint about the {}"),
    "price": Issue("Pre-Sales", 1.6, "asked about prices", "a quote", "asked about prices for the {}"),
    "availability": Issue(
        "Pre-Sales", 2, "asked what is available", "word on availability", "asked about availability of the {}"
    ),
    "product": Issue("Pre-Sales", 2, "asked about what we offer", "an answer to their question", "asked about the {}"),
    "hours": Issue("Other", 2, "asked about opening hours", "the hours to be confirmed"),
    "booking": Issue("Other", 1.6, "asked about a booking", "it to be confirmed", "asked about a booking for the {}"),
    "order": Issue("Other", 1.4, "wanted to place an order", "the order to be confirmed", "wanted to order the {}"),
    "cancel": Issue("Other", 1, "asked to cancel", "the cancellation to be confirmed", "asked to cancel the {}"),
    "details": Issue("Other", 1.2, "asked to update their details", _CHANGE, is_vague=True),
    # These have no cues, and are known by their examples alone.
    "visit": Issue("Other", 0, "asked about finding or visiting us", "an answer"),
    "lost_property": Issue("Other", 0, "asked about lost property", "word on whether it was found"),
    "praise": Issue("Other", 0, "sent thanks or a suggestion", "an answer"),
    "job": Issue("Other", 0, "asked about a job", "an answer"),
    "proposal": Issue("Other", 0, "asked us to support or take part in something", "an answer"),
    "paperwork": Issue("Other", 0, "asked about a document", "an answer about it"),
    "progress": Issue("Other", 0, "asked whether something was ready", "word on it", "asked after the {}"),
}

# For a chat whose topic is clear although the customer names none of the issues.
GENERAL: dict[Topic, Issue] = {
    "Billing": Issue("Billing", 0, "raised a billing matter", "an answer about it", is_vague=True),
    "Shipping": ISSUES["delivery"],
    "Technical Issue": ISSUES["device"],
    "Account Access": Issue("Account Access", 0, "needed help with their account", _ACCESS),
    "Refund Request": Issue("Refund Request", 0, "asked about a refund or a return", "an answer on it"),
    "Complaint": ISSUES["upset"],
    "Pre-Sales": ISSUES["product"],
    "Other": Issue("Other", 0, "got in touch", "an answer", "got in touch about the {}", is_vague=True),
}


class Remedy(NamedTuple):
    done: str
    # Elsewhere its words mean something else: a link may be "on its way" too. Empty means any topic.
    topics: tuple[Topic, ...] = ()


_GRIEVANCES: tuple[Topic, ...] = ("Billing", "Shipping", "Technical Issue", "Refund Request", "Complaint")

# Most telling first: of "refunded and noted", the refund is what matters.
REMEDIES = {
    "refund": Remedy("a refund was arranged", _GRIEVANCES),
    "replacement": Remedy("a replacement was arranged", ("Shipping", "Technical Issue", "Refund Request", "Complaint")),
    "credit": Remedy("a credit was given", _GRIEVANCES),
    "return": Remedy("the return was arranged", ("Refund Request", "Complaint")),
    "access": Remedy("access was restored", ("Account Access",)),
    "cancellation": Remedy("the cancellation was made"),
    "visit": Remedy("a visit was arranged", ("Technical Issue", "Complaint")),
    "rebooking": Remedy("a new time was agreed"),
    "booking": Remedy("it was booked in"),
    "fix": Remedy("a fix was found", ("Technical Issue", "Account Access")),
    "dispatch": Remedy("the order was confirmed as on its way", ("Shipping", "Pre-Sales", "Other")),
    "document": Remedy("the paperwork was sent", ("Billing", "Other")),
    "order": Remedy("the order was taken", ("Pre-Sales", "Other", "Shipping")),
    "update": Remedy("we updated our records"),
    "estimate": Remedy("we told them when to expect it", ("Shipping",)),
    "steps": Remedy("we talked them through what to try", ("Technical Issue", "Account Access")),
    "quote": Remedy("we gave them the price", ("Pre-Sales",)),
    "reason": Remedy("we explained why", ("Billing", "Refund Request", "Complaint")),
    "apology": Remedy("we apologised", ("Complaint",)),
}

PARTIES = {
    "manager": "a manager",
    "technicians": "the technical team",
    "bank": "the accounts team",
    "courier": "the courier",
    "supplier": "the supplier or warehouse",
}
