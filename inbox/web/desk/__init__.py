"""The pages that staff work in."""

from flask import Blueprint

from inbox.web.desk import (
    companies,
    conversations,
    customer_data,
    customers,
    first_run,
    memory,
    memory_settings,
    operations,
    profile,
    provider,
    sign_in,
    team,
    workspace,
)

routes = Blueprint("desk", __name__)
for _part in (
    companies,
    conversations,
    customer_data,
    customers,
    first_run,
    memory,
    memory_settings,
    operations,
    profile,
    provider,
    sign_in,
    team,
    workspace,
):
    routes.register_blueprint(_part.routes)
