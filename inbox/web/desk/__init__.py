"""The pages that staff work in. Each module here adds its own routes."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint

routes = Blueprint("desk", __name__)
for _module in iter_modules(__path__):
    routes.register_blueprint(import_module(f"{__name__}.{_module.name}").routes)
