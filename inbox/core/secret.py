"""The install's secret key, and what is signed, hashed and encrypted with it."""

import base64
import hashlib
import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet
from flask import current_app
from itsdangerous import URLSafeTimedSerializer
from sqlalchemy import select
from sqlalchemy.orm import Mapped

from inbox.core.db import Base, atomic, session
from inbox.core.errors import Refusal
from inbox.core.settings import Settings


class KeyProof(Base):
    __tablename__ = "key_proofs"

    digest: Mapped[str]


def load_key(settings: Settings) -> str:
    if given := settings.secret_key.get_secret_value():
        if len(given) < 32:
            raise Refusal("REGULARS_SECRET_KEY needs at least 32 characters.")
        return given
    path = settings.data_dir / "secret.key"
    if not path.exists():
        _create_key(path)
    return path.read_text().strip()


def verify_key() -> None:
    """With another key, forget marks would silently stop matching."""
    proof = keyed_hash("key proof", "")
    with atomic():
        stored = session.scalar(select(KeyProof.digest))
        if stored is None:
            session.add(KeyProof(digest=proof))
        elif stored != proof:
            raise Refusal(
                "This database was made with another secret key. "
                "Put its secret.key back in the data folder, or set REGULARS_SECRET_KEY to it."
            )


def keyed_hash(purpose: str, text: str) -> str:
    return _derive(f"{purpose}\0{text}")[:16].hex()


def signer(purpose: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(_derive("signing"), salt=purpose, signer_kwargs={"digest_method": hashlib.sha256})


def encrypt(text: str) -> str:
    return _fernet().encrypt(text.encode()).decode()


def decrypt(sealed: str) -> str:
    return _fernet().decrypt(sealed).decode()


def _fernet() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(_derive("encryption")))


def _derive(label: str) -> bytes:
    return hmac.new(current_app.config["SECRET_KEY"].encode(), label.encode(errors="replace"), "sha256").digest()


def _create_key(path: Path) -> None:
    # Linked into place once written, so two processes starting at once agree on one whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
