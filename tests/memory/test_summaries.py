LATE = (
    "My parcel hasn't arrived.",
    "A: I'll ask the courier and get back to you.",
    "It was due on Monday.",
    "OK, I'll wait.",
)
REFUND = ("I'd like a refund for the kettle.", "It is broken.", "A: I've refunded it in full.", "Great, thanks!")


def summaries(desk):
    return [(summary["topic"], summary["outcome"]) for summary in desk.memory()["summaries"]]


def test_a_summary_takes_three_customer_messages_since_the_last(desk):
    desk.chat(*REFUND[:3], key="one")
    assert summaries(desk) == []
    desk.chat(*REFUND, key="one")
    desk.chat(*REFUND, "Bye", "Bye again", key="one")
    assert summaries(desk) == [("Refund Request", "Resolved")]
    desk.chat(*REFUND, "Bye", "Bye again", *LATE, key="one")
    assert summaries(desk) == [("Shipping", "Unresolved"), ("Refund Request", "Resolved")]


def test_the_five_newest_stay_and_the_window_lists_them(desk):
    chats = {days: desk.chat(*REFUND, days_ago=days) for days in (3, 70, 1, 50, 60, 2, 40)}
    assert "View history (5)" in desk.guest.page(f"/conversations/{chats[1]}/details")
    window = desk.guest.page(f"/conversations/{chats[1]}/history")
    assert "Conversation History (this channel)" in window
    links = [f'href="/conversations/{chats[days]}"' for days in (1, 2, 3, 40, 50)]
    assert sorted(links, key=window.index) == links


def test_the_amber_dot_lasts_thirty_days(desk, later):
    chat = desk.chat(*LATE, days_ago=29)
    assert "dot amber" in desk.guest.page(f"/conversations/{chat}/details")
    later(days=2)
    assert "dot amber" not in desk.guest.page(f"/conversations/{chat}/details")


def test_spam_is_summarised_but_teaches_nothing(desk):
    desk.chat("I live at 14 Elm Road.", "Please always leave parcels in the porch.", "Buy my coins", status="spam")
    memory = desk.memory()
    assert (memory["facts"], memory["notes"], len(memory["summaries"])) == ([], [], 1)


def test_marking_a_learned_chat_as_spam_undoes_it_until_it_is_resolved_again(desk):
    desk.chat("I live at 14 Elm Road.", days_ago=4)
    chat = desk.chat("I live at 9 Oak Street.")
    for status, address in (("spam", "14 Elm Road"), ("resolved", "9 Oak Street")):
        desk.agent.do(f"/conversations/{chat}/{status}")
        desk.work()
        assert desk.facts() == {"address": address}


def test_the_daily_job_takes_quiet_open_chats_within_its_window(desk):
    for customer, days in (("fresh", 1), ("quiet", 3), ("old", 15)):
        desk.chat(*LATE, customer=customer, days_ago=days, status="open")
    desk.tick()
    desk.tick()
    assert [len(desk.memory(customer)["summaries"]) for customer in ("fresh", "quiet", "old")] == [0, 1, 0]
    assert len(desk.api("GET", "/conversations?status=open")["conversations"]) == 3
