"""Declares an API call once: its route, its token check, its parsing and its OpenAPI description."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_type_hints

from flask import Blueprint, Response, g, request
from pydantic import BaseModel, Field, ValidationError
from spectree import Response as Described
from spectree import SecurityScheme, SpecTree
from spectree.models import SecureType, SecuritySchemeData

from inbox.accounts.roles import Actor
from inbox.accounts.tokens import enter_by_token
from inbox.core.errors import Forbidden, Refusal, explain
from inbox.core.scope import LARGEST_ID
from inbox.web.protection import csrf

View = Callable[..., Any]

routes = Blueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(routes)
spec = SpecTree(
    "flask",
    title="Regulars",
    version="1",
    mode="strict",
    annotations=False,
    naming_strategy=lambda model: model.__name__.removesuffix("Shape"),
    nested_naming_strategy=lambda _parent, child: child.removesuffix("Shape"),
    security_schemes=[SecurityScheme(name="token", data=SecuritySchemeData(type=SecureType.HTTP, scheme="bearer"))],
    security={"token": []},
)


class Fault(BaseModel):
    code: str
    message: str
    field: str | None


class Failure(BaseModel):
    error: Fault


class Paging(BaseModel):
    before: int | None = Field(default=None, ge=1, le=LARGEST_ID, description="The `next` of the previous page.")
    limit: int = Field(default=50, ge=1, le=200)


def caller() -> Actor:
    return Actor(f"API token “{g.token.name}”")


def endpoint(method: str, rule: str, *, reads_memory: bool = False, creates: bool = False) -> Callable[[View], View]:
    """The view's `body` and `query` parameters are parsed by their annotations. Returning None answers 204."""

    def declare(view: View) -> View:
        hints = get_type_hints(view)
        body, query, result = hints.get("body"), hints.get("query"), hints["return"]

        @wraps(view)
        def call(**arguments: object) -> Response:
            _admit(reads_memory)
            try:
                if body:
                    arguments["body"] = body.model_validate_json(
                        request.get_data().removeprefix(b"\xef\xbb\xbf") or b"{}"
                    )
                if query:
                    arguments["query"] = query.model_validate(request.args.to_dict())
            except ValidationError as error:
                raise Refusal(explain(error)) from None
            answer = view(**arguments)
            if answer is None:
                return Response(status=204)
            return Response(answer.model_dump_json(), 201 if creates else 200, mimetype="application/json")

        failures = {f"HTTP_{status}": Failure for status in (401, 403, 404, 409, 413, 422)}
        success = {"HTTP_204": None} if result is type(None) else {f"HTTP_{201 if creates else 200}": result}
        described = spec.validate(
            json=body,
            query=query,
            resp=Described(**success, **failures),
            tags=[view.__module__.rpartition(".")[2]],
            operation_id=view.__name__,
            skip_validation=True,
        )
        routes.add_url_rule(rule, view.__name__, described(call), methods=[method])
        return view

    return declare


def _admit(reads_memory: bool) -> None:
    given = request.authorization
    g.token = enter_by_token(given.token or "" if given and given.type == "bearer" else "")
    if g.token.reads_memory_only and not reads_memory:
        raise Forbidden("This token is limited to reading memory.")
