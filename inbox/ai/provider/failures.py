"""What an admin is told. Replies may echo the chat or the key, so they pick a sentence and never enter one."""

BAD_URL = "The base URL is not valid. Enter an http:// or https:// address with no user name, usually ending in /v1."
BAD_KEY = "The API key holds spaces or characters that no key has. Paste it again."
NO_MODEL = "No model is set. Enter the model's name as the provider lists it."
UNREACHABLE = "The provider could not be reached, or hung up. Check the base URL and that the server is running."
BAD_TLS = "A secure connection to the provider failed. Check its certificate, and whether it expects http:// instead."
TOO_LARGE = "The provider's reply was too large. Check that the base URL points to a chat model's API."
COMPRESSED = "The provider compressed its reply, though asked not to. Turn off compression in the proxy before it."
WEB_PAGE = "The provider answered with a web page. Check that the base URL is its API address, usually ending in /v1."
NO_COMPLETION = "The provider's reply held no answer from a model. Check the base URL and the provider's own log."
REFUSED = "The model refused to answer. Try again, or choose another model."
EMPTY = "The model's reply was empty. Try again, or choose another model."
CUT_OFF = (
    "The model's reply was cut off before anything usable. Give it a larger context, or choose a model that"
    " reasons less."
)
WRONG_SHAPE = "The model did not answer in the format asked for. Try again, or choose a more capable model."

_CONTEXT_HINTS = ("context length", "context_length", "context size", "context window")


def too_slow(deadline: float) -> str:
    return f"The provider did not finish answering within {deadline:g} seconds. Check its load, or use a faster model."


def for_status(status: int, body: str) -> str:
    cause, remedy = _explain(status, body.lower())
    return f"The provider {cause} (HTTP {status}). {remedy}."


def _explain(status: int, body: str) -> tuple[str, str]:
    if status < 400:
        return "redirected the call", "Redirects are not followed: enter the final address as the base URL"
    if status in (401, 403):
        return "did not accept the API key", "Check the key, and that it may use this model"
    if status == 402 or "insufficient_quota" in body:
        return "says that the account is out of credit", "Check its billing"
    if status == 429:
        return "is limiting calls", "Try again later, or raise the account's rate limit"
    if status in (404, 405):
        return "does not know this model or address", "Check the model's name and the base URL, usually ending in /v1"
    if status == 413 or any(hint in body for hint in _CONTEXT_HINTS):
        return "found the request too long", "Give the model a context of 8,192 tokens or more"
    if status >= 500 or status == 408:
        return "had an error of its own", "Try again later, or look at its log"
    return "rejected the request", "Check the model's name, and that it is a chat model"
