"""Every page and API call that shows a conversation, a customer or the workspace, and the commoner changes."""

from statistics import median

from benchmarks.filling import made_up_chat
from benchmarks.timing import in_turns, print_table

TRIES, SHOWN = 15, 8
VALUES = {"conversation_id": 90, "customer_id": 30, "other_id": 31, "c": "c30", "key": "k90"}
# Streams do not end, and the export of all customers is timed with the chores.
LEFT_OUT = ("live", "export_sheet")
FILTERED = (
    "/conversations?status=resolved",
    "/conversations?status=resolved&view=unassigned",
    "/conversations?view=mine",
    "/search?q=kettle&status=open",
    "/search?q=kettle&role=note",
    "/search?q=kettle&channel=email",
    "/search?q=kettle+broken&days=1",
    "/search?q=hello+order",
    "/customers?q=pat77@example.com",
    "/customers?q=number",
    "/customers?q=zz",
    "/api/v1/conversations?status=open",
    "/api/v1/conversations?customer=c30",
    "/api/v1/messages?q=kettle",
    "/api/v1/customers/c30/recall?q=kettle",
    "/ai/memory/deletion",
)


def requests_to(install, client):
    adapter = install.desk.app.url_map.bind("localhost")
    pages = [
        adapter.build(rule.endpoint, {name: VALUES[name] for name in rule.arguments})
        for rule in install.desk.app.url_map.iter_rules()
        if "GET" in rule.methods and rule.arguments <= VALUES.keys() and not rule.endpoint.endswith(LEFT_OUT)
    ]
    shown = [path for path in (*pages, *FILTERED) if client.get(path).status_code == 200]
    return {f"GET {path}": lambda n, path=path: client.get(path) for path in shown} | {
        "Assign": lambda n: client.post("/conversations/90/assignee", data={"user": n % 2 + 1}),
        "Label": lambda n: client.post("/conversations/90/labels", data={"label": f"Label {n}"}),
        "API: post a chat": lambda n: client.post("/api/v1/conversations", json=made_up_chat(f"new{n}")),
        "API: enter a fact": lambda n: client.put(
            f"/api/v1/customers/c{n + 60}/memory/facts/address", json={"value": "9 Oak Lane"}
        ),
        "API: delete a fact": lambda n: client.delete(f"/api/v1/customers/c{n + 90}/memory/facts/address"),
        "Merge": lambda n: client.post(f"/customers/{n + 120}/merge/{n + 150}"),
    }


def compare(small, large, heads):
    """Each is an install with its client. Prints the slowest at the large size."""
    requests = requests_to(*small), requests_to(*large)
    took = {name: list(map(median, in_turns([each[name] for each in requests], TRIES))) for name in requests[1]}
    slowest = sorted(took.items(), key=lambda item: -item[1][1])[:SHOWN]
    rows = [[name, f"{few:.0f} ms", f"{many:.0f} ms", f"{many / few:.1f}"] for name, (few, many) in slowest]
    print_table([f"The slowest of {len(took)} others, median", *heads], rows)
