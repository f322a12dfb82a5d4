"""What each kind of work does."""

from collections.abc import Callable

from inbox.accounts import passwords, webhooks
from inbox.assistant import agent
from inbox.channels import delivery
from inbox.channels.email.receiving import fetch_mail
from inbox.channels.whatsapp.receiving import fetch_media
from inbox.conversations.index import index_waiting
from inbox.core.rates import drop_old_counts
from inbox.customers import portal_links
from inbox.events.models import Job
from inbox.events.work import Work, enqueue_unless_waiting
from inbox.lifecycle import erasing, linking
from inbox.lifecycle.searchables import SEARCHABLE
from inbox.memory import expiry, learning
from inbox.search.searchable import embed_waiting, is_any_waiting


def clean_up() -> None:
    expiry.expire_all()
    expiry.drop_spent_marks()
    portal_links.drop_stale_proofs()
    webhooks.drop_old_calls()
    drop_old_counts()
    erasing.delete_old_conversations()


def index() -> None:
    if index_waiting():
        enqueue_unless_waiting(Work.INDEX)
    if is_any_waiting(SEARCHABLE):
        enqueue_unless_waiting(Work.EMBED)


def embed() -> None:
    if embed_waiting(SEARCHABLE):
        enqueue_unless_waiting(Work.EMBED)


HANDLERS: dict[str, Callable[[Job], None]] = {
    Work.LEARN: lambda job: learning.learn(job.id, job.subject_id, job.up_to, job.attempts),
    Work.TAKE_IDLE_CHATS: lambda job: learning.learn_from_idle(),
    Work.ANSWER: lambda job: agent.answer(job.subject_id),
    Work.INDEX: lambda job: index(),
    Work.EMBED: lambda job: embed(),
    Work.SEND_REPLIES: lambda job: delivery.deliver(job.subject_id, job.attempts),
    Work.FETCH_MAIL: lambda job: fetch_mail(),
    Work.FETCH_MEDIA: lambda job: fetch_media(job.subject_id),
    Work.WEBHOOK: lambda job: webhooks.deliver(job.subject_id),
    Work.CLEAN_UP: lambda job: clean_up(),
    Work.SCRUB_FILES: lambda job: erasing.scrub_files(),
    Work.MAIL_PASSWORD_LINK: lambda job: passwords.send_link(job.subject_id),
    Work.MAIL_PORTAL_LINK: lambda job: portal_links.send_link(job.subject_id),
    Work.MAIL_EMAIL_CODE: lambda job: linking.send_code(job.subject_id),
}
