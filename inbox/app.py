"""Wires the application together."""

from datetime import timedelta

from flask import Flask, g
from htmx_flask import Htmx

from inbox.core.db import db
from inbox.core.paths import ASSETS
from inbox.core.schema import migrate
from inbox.core.secret import load_key, verify_key
from inbox.core.settings import Settings, load_settings
from inbox.web import api, desk, help, hooks, metrics, portal, site, widget
from inbox.web.access import login_manager
from inbox.web.failures import handle_failures
from inbox.web.presenting import assets_path, teach_templates
from inbox.web.protection import protect


def create_app(config: Settings | None = None) -> Flask:
    """Brings the database up to date, but starts no jobs."""
    config = config or load_settings()
    config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask(
        "inbox",
        template_folder=ASSETS / "templates",
        static_folder=ASSETS / "static",
        static_url_path=assets_path(),
        instance_path=str(config.data_dir.resolve()),
    )
    app.config.update(
        SETTINGS=config,
        SECRET_KEY=load_key(config),
        SQLALCHEMY_DATABASE_URI=config.database,
        SQLALCHEMY_ENGINE_OPTIONS={
            "pool_size": 10,
            "max_overflow": 20,
            "hide_parameters": True,
            "pool_pre_ping": not config.database.startswith("sqlite"),
        },
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    # An identifier may hold any character, slashes included.
    app.url_map.merge_slashes = False
    db.init_app(app)
    with app.app_context():
        migrate(app)
        verify_key()
    app.before_request(_collect_notices)
    protect(app, config)
    login_manager.init_app(app, add_context_processor=False)
    Htmx(app)
    handle_failures(app)
    teach_templates(app)
    for part in (site, desk, widget, portal, help, hooks, metrics, api):
        app.register_blueprint(part.routes)
    return app


def _collect_notices() -> None:
    g.notices = {}
