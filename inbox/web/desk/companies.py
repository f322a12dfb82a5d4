"""Companies, and the notes that apply to all their customers."""

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from inbox.accounts.roles import Role
from inbox.core.scope import find
from inbox.customers import companies, profiles
from inbox.customers.models import Company
from inbox.memory import company_notes
from inbox.memory.models import CompanyNote
from inbox.web.access import actor, requires
from inbox.web.replies import done, go_to, number, typed

routes = Blueprint("companies", __name__)

PAGE = 50


@routes.get("/companies")
@requires(Role.GUEST)
def index() -> str:
    found = companies.list_companies(typed("q"), after=typed("after"), limit=PAGE + 1)
    return render_template("companies/index.html", companies=found[:PAGE], has_more=len(found) > PAGE)


@routes.post("/companies")
@requires(Role.AGENT)
def add() -> ResponseReturnValue:
    return go_to(url_for(".show", company_id=companies.company_named(typed("company")).id))


@routes.get("/companies/<int:company_id>")
@requires(Role.GUEST)
def show(company_id: int) -> str:
    company = find(Company, company_id)
    members = profiles.list_customers(company=company, before=number("before"), limit=PAGE + 1)
    notes = company_notes.notes_of_company(company.id)
    return render_template(
        "companies/show.html", company=company, notes=notes, customers=members[:PAGE], has_more=len(members) > PAGE
    )


@routes.post("/companies/<int:company_id>/notes")
@requires(Role.ADMIN)
def add_note(company_id: int) -> Response:
    note = company_notes.add_company_note(actor(), find(Company, company_id), typed("text"))
    is_whole = note.text.split() == typed("text").split()
    return done("Note added." if is_whole else f"Contact details were cut out. Saved as: “{note.text}”")


@routes.delete("/company-notes/<int:note_id>")
@requires(Role.ADMIN)
def delete_note(note_id: int) -> Response:
    company_notes.delete_company_note(actor(), find(CompanyNote, note_id))
    return done("Note deleted.")
