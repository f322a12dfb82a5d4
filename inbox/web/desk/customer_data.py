"""Moving customers' data: merge, import, export and erase."""

from collections import Counter

from flask import Blueprint, Response, render_template, request, stream_with_context, url_for
from flask.typing import ResponseReturnValue

from inbox.accounts import audit
from inbox.accounts.roles import Role
from inbox.core.db import atomic
from inbox.core.errors import Refusal
from inbox.core.scope import find
from inbox.customers import profiles
from inbox.customers.models import Customer
from inbox.lifecycle import customer_import, customer_sheet, erasing, exporting, merging
from inbox.memory.policy import current_policy
from inbox.web.access import actor, me, requires
from inbox.web.replies import download, go_to, must_type, typed

routes = Blueprint("customer_data", __name__, url_prefix="/customers")

_CANDIDATES = 10
_PREVIEWED_ROWS = 10


@routes.get("/<int:customer_id>/merge")
@requires(Role.MANAGER)
def choose(customer_id: int) -> str:
    customer = find(Customer, customer_id)
    found = profiles.list_customers(typed("q"), limit=_CANDIDATES + 1)
    others = [other for other in found if other is not customer][:_CANDIDATES]
    return render_template("customers/merge_choice.html", customer=customer, others=others)


@routes.get("/<int:customer_id>/merge/<int:other_id>")
@requires(Role.MANAGER)
def preview_merge(customer_id: int, other_id: int) -> str:
    customer, other = find(Customer, customer_id), find(Customer, other_id)
    preview = merging.preview_merge(actor(), customer, other)
    return render_template(
        "customers/merge_preview.html", customer=customer, other=other, preview=preview, policy=current_policy()
    )


@routes.post("/<int:customer_id>/merge/<int:other_id>")
@requires(Role.MANAGER)
def merge(customer_id: int, other_id: int) -> ResponseReturnValue:
    merging.merge(actor(), find(Customer, customer_id), find(Customer, other_id))
    return go_to(url_for("desk.customers.show", customer_id=customer_id), "Merged.")


@routes.get("/<int:customer_id>/export")
@requires(Role.MANAGER)
def export(customer_id: int) -> Response:
    exported = exporting.export(actor(), find(Customer, customer_id))
    return download(exported.model_dump_json(indent=2), f"customer-{customer_id}.json", "application/json")


@routes.post("/<int:customer_id>/erasure")
@requires(Role.MANAGER)
def erase(customer_id: int) -> ResponseReturnValue:
    customer = find(Customer, customer_id)
    must_type("ERASE")
    erasing.erase(actor(), customer)
    return go_to(url_for("desk.customers.index"), "The customer was erased.")


@routes.get("/export")
@requires(Role.MANAGER)
def export_sheet() -> Response:
    with atomic():
        audit.record(actor(), "Exported the list of customers")
    lines = customer_sheet.write_sheet(profiles.reachable_customers(me().workspace_id))
    return download(stream_with_context(lines), "customers.csv", "text/csv")


@routes.get("/import")
@requires(Role.MANAGER)
def import_form() -> str:
    return render_template("customers/import.html", columns=customer_sheet.COLUMNS)


@routes.post("/import")
@requires(Role.MANAGER)
def import_sheet() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise Refusal("Choose a CSV file.", field="file")
    rows = customer_sheet.read_sheet(file.read())
    if typed("step") == "import":
        counts = Counter(customer_import.import_customers(actor(), rows))
        return go_to(url_for("desk.customers.index"), f"Imported: {customer_import.in_words(counts)}.")
    outcomes = customer_import.preview_import(rows)
    shown = list(zip(rows[:_PREVIEWED_ROWS], outcomes, strict=False))
    return render_template(
        "customers/import_preview.html", rows=shown, totals=customer_import.in_words(Counter(outcomes))
    )
