"""The matters that a chat can be about, and the English words that a summary has for them."""

from typing import NamedTuple

from inbox.ai.reading import Topic


class Issue(NamedTuple):
    topic: Topic
    # How surely one mention of it tells the topic.
    weight: float
    # Follows "wrote about".
    subject: str
    # Follows "still waiting for".
    awaited: str


ISSUES = {
    "double_charge": Issue("Billing", 4, "being charged twice", "the second charge to be put right"),
    "wrong_charge": Issue("Billing", 2.5, "a charge they did not expect", "the charge to be explained or corrected"),
    "payment": Issue("Billing", 1.5, "a payment", "the payment to be sorted out"),
    "declined": Issue("Billing", 3.5, "a payment that would not go through", "the payment to go through"),
    "invoice": Issue("Billing", 2, "a bill", "an answer about the bill"),
    "subscription": Issue("Billing", 2.2, "their ongoing service", "an answer about it"),
    "late": Issue("Shipping", 3, "an order that had not arrived", "news of the delivery"),
    "delivery": Issue("Shipping", 1.2, "a delivery", "the delivery to be confirmed"),
    "delivery_terms": Issue(
        "Shipping", 4.5, "how an order is sent and what that costs", "an answer about the delivery"
    ),
    "courier": Issue("Shipping", 0.8, "one of our drivers", "an answer about the delivery"),
    "address": Issue("Shipping", 2, "where their orders should go", "the delivery details to be confirmed"),
    "missing_item": Issue("Shipping", 1.5, "something missing from an order", "what was missing"),
    "site": Issue("Technical Issue", 0.4, "the website or app", "a fix"),
    "site_fault": Issue("Technical Issue", 3.2, "trouble with the website or app", "a fix"),
    "device": Issue("Technical Issue", 2.2, "something that was not working", "a fix"),
    "password": Issue("Account Access", 3.5, "their password", "access to their account"),
    "sign_in": Issue("Account Access", 3.5, "getting into their account", "access to their account"),
    "account": Issue("Account Access", 1.9, "their account", "the account to be set up or changed"),
    "refund": Issue("Refund Request", 4, "a refund", "an answer on the refund"),
    "return": Issue("Refund Request", 3.5, "returning a purchase", "the return to be arranged"),
    "damage": Issue("Complaint", 1.8, "something damaged or faulty", "the damage to be put right"),
    "quality": Issue("Complaint", 2, "an order that was not as it should be", "it to be put right"),
    "service": Issue("Complaint", 2.8, "poor service", "an answer to the complaint"),
    "upset": Issue("Complaint", 1.5, "something they were unhappy with", "an answer to the complaint"),
    "price": Issue("Pre-Sales", 1.6, "prices", "a quote"),
    "availability": Issue("Pre-Sales", 2, "what is available", "word on availability"),
    "product": Issue("Pre-Sales", 2, "what is on offer", "an answer to their question"),
    "hours": Issue("Other", 2, "opening hours", "the hours to be confirmed"),
    "booking": Issue("Other", 1.6, "a booking", "the booking to be confirmed"),
    "order": Issue("Other", 1.4, "placing an order", "the order to be confirmed"),
    "change_order": Issue("Shipping", 1.5, "changing an order", "the change to be confirmed"),
    "cancel": Issue("Other", 1, "a cancellation", "the cancellation to be confirmed"),
    "details": Issue("Other", 1.2, "their details and preferences", "the change to be confirmed"),
}

# For a chat whose topic is clear although it names none of the issues.
GENERAL: dict[Topic, Issue] = {
    "Billing": Issue("Billing", 0, "a billing matter", "an answer about it"),
    "Shipping": ISSUES["delivery"],
    "Technical Issue": ISSUES["device"],
    "Account Access": ISSUES["sign_in"],
    "Refund Request": ISSUES["refund"],
    "Complaint": ISSUES["upset"],
    "Pre-Sales": ISSUES["product"],
    "Other": Issue("Other", 0, "a general question", "an answer"),
}

# Most telling first: of "refunded and noted", the refund is what matters.
REMEDIES = {
    "refund": "a refund was arranged",
    "replacement": "a replacement was arranged",
    "credit": "a credit was given",
    "return": "the return was arranged",
    "access": "access was restored",
    "cancellation": "the cancellation was made",
    "booking": "a booking was made",
    "fix": "a fix was found",
    "dispatch": "the order was confirmed as on its way",
    "update": "the details were updated",
}

PARTIES = {
    "manager": "a manager",
    "technicians": "the technical team",
    "bank": "the accounts team",
    "courier": "the courier",
    "supplier": "the supplier",
}
