"""The chat frame on a business's site. It uses no cookies: a signed session travels in a header."""

from flask import Response, g, jsonify, make_response, render_template, request, url_for

from inbox.channels import visitors, widget
from inbox.channels.visitors import Visitor
from inbox.conversations.listing import latest_of
from inbox.conversations.messages import visitor_audience
from inbox.conversations.models import Attachment
from inbox.core.errors import Refusal
from inbox.core.scope import find
from inbox.customers.models import Identity, Proof
from inbox.events.notices import signal, staff_audience
from inbox.lifecycle import linking
from inbox.web.customer_side import customer_blueprint
from inbox.web.live import stream_to
from inbox.web.protection import POLICY, csrf, limiter
from inbox.web.replies import done, number, serve_file, typed, uploads

routes = customer_blueprint("widget")
csrf.exempt(routes)

PAGE = 50


def visitor() -> Visitor:
    return visitors.visitor_of(g.workspace, request.headers.get("Regulars-Visitor", ""))


def audience() -> str:
    who = visitor()
    return visitor_audience(who.proof, who.key)


def known_identity() -> Identity:
    if identity := visitor().identity:
        return identity
    raise Refusal("Tell us your email first.")


def uploads_announced() -> bool:
    return (request.content_length or 0) > 100_000


@routes.get("")
def frame() -> Response:
    response = make_response(render_template("widget/frame.html"))
    response.headers["Content-Security-Policy"] = POLICY.format(
        ancestors=" ".join(["'self'", *g.workspace.allowed_origins])
    )
    return response


@routes.post("/session")
@limiter.limit("600/minute")
def open_session() -> Response:
    return jsonify(session=visitors.open_session(g.workspace, typed("browser"), typed("identity")))


@routes.get("/chat")
def chat() -> str:
    who, limit = visitor(), number("limit", PAGE, most=2000) or PAGE
    identity = who.identity
    messages = widget.timeline(identity, limit=limit + 1) if identity else []
    may_prove = identity is not None and linking.may_prove(identity)
    return render_template(
        "widget/chat.html",
        identity=identity,
        file_url=lambda file: url_for(".file", ticket=visitors.file_ticket(who, file.id)),
        messages=messages[-limit:],
        limit=limit,
        more=limit + PAGE if len(messages) > limit else None,
        conversation=identity and latest_of(identity),
        may_introduce=visitors.may_introduce(who, identity),
        may_prove=may_prove,
        claim=identity and may_prove and linking.pending_claim(identity),
        has_portal=identity.is_one_person if identity else who.proof == Proof.ACCOUNT,
    )


@routes.get("/live")
def live() -> Response:
    return stream_to(audience())


@routes.post("/messages")
@limiter.limit("60/minute", key_func=audience)
@limiter.limit("600/minute")
@limiter.limit("60/hour", exempt_when=lambda: not uploads_announced())
def send() -> Response:
    widget.say(visitor(), typed("text"), typed("key"), uploads())
    return done(audience=audience())


@routes.get("/files/<ticket>")
def file(ticket: str) -> Response:
    return serve_file(find(Attachment, visitors.file_of(ticket)))


@routes.post("/typing")
@limiter.limit("60/minute", key_func=audience)
def typing() -> Response:
    if (identity := visitor().identity) and (conversation := latest_of(identity)):
        signal(staff_audience(), f"typing:{conversation.id}:0")
    return Response(status=204)


@routes.post("/introduction")
@limiter.limit("60/minute")
def introduce() -> Response:
    visitors.introduce(visitor(), name=typed("name"), email=typed("email"))
    return done(audience=audience())


@routes.post("/code")
@limiter.limit("5/hour", key_func=lambda: known_identity().customer.typed_email)
@limiter.limit("60/hour")
def send_code() -> Response:
    linking.request_code(known_identity(), g.language)
    return done(audience=audience())


@routes.post("/proof")
@limiter.limit("60/minute")
def prove() -> Response:
    linking.prove(known_identity(), typed("code"))
    return done(audience=audience())
