from collections.abc import Sequence

from sqlalchemy import func, select

from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.customers.models import Company, Customer


def find_company(name: str) -> Company | None:
    return session.scalar(select(Company).where(Company.folded_name == " ".join(name.split()).casefold()))


@atomic()
def company_named(name: str) -> Company:
    name = typed.line(name, "The company name", field="company", longest=254)
    company = find_company(name) or Company(name=name, folded_name=name.casefold())
    session.add(company)
    session.flush()
    return company


def list_companies(search: str, *, after: str, limit: int) -> Sequence[tuple[Company, int]]:
    """By name, each with its number of customers."""
    members = select(func.count(Customer.id)).where(Customer.company_id == Company.id).scalar_subquery()
    found = select(Company, members).where(
        Company.folded_name > after, Company.folded_name.contains(search.casefold(), autoescape=True)
    )
    return [(company, count) for company, count in session.execute(found.order_by(Company.folded_name).limit(limit))]
