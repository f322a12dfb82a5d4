"""A django-helpdesk site in one file, run in its own environment. As a script, it stores the chats on its input."""

import json
import os
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

APPS = ("admin", "auth", "contenttypes", "sessions", "sites", "messages", "staticfiles", "humanize")
PROCESSORS = (
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
)
settings.configure(
    DEBUG=False,
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    SITE_ID=1,
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    LOGIN_URL="/login/",
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in APPS), "rest_framework", "helpdesk"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "HOST": "127.0.0.1",
            "PORT": os.environ["PGPORT"],
            "NAME": os.environ["PGDATABASE"],
            "USER": "postgres",
            "CONN_MAX_AGE": None,
        }
    },
    # It mails each reply inside the request. Here that takes no time.
    EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend",
    LOGGING={
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"out": {"class": "logging.StreamHandler"}},
        "root": {"handlers": ["out"]},
    },
    HELPDESK_TEAMS_MODE_ENABLED=False,
)
django.setup()
urlpatterns = []
application = get_wsgi_application()

from django.contrib import admin  # noqa: E402

urlpatterns += [path("admin/", admin.site.urls), path("", include("helpdesk.urls"))]


def fill(chats):
    from django.contrib.auth.models import User
    from django.db import connection
    from django.utils.timezone import now
    from helpdesk.models import FollowUp, Queue, Ticket

    call_command("migrate", verbosity=0)
    agent = User.objects.create_superuser("admin", "admin@example.com", os.environ["PASSWORD"])
    queue = Queue.objects.create(title="Support", slug="support")
    tickets = Ticket.objects.bulk_create(
        Ticket(
            title=chat["messages"][0][1],
            description=chat["messages"][0][1],
            submitter_email=chat["email"],
            status=Ticket.OPEN_STATUS if chat["status"] == "open" else Ticket.CLOSED_STATUS,
            queue=queue,
            created=now(),
            modified=now(),
        )
        for chat in chats
    )
    followups = (
        FollowUp(ticket=ticket, title="Comment", comment=text, public=True, user=agent if role == "agent" else None)
        for ticket, chat in zip(tickets, chats, strict=True)
        for role, text in chat["messages"]
    )
    FollowUp.objects.bulk_create(followups, batch_size=5000)
    connection.cursor().execute("ANALYZE")


if __name__ == "__main__":
    fill(json.load(sys.stdin))
