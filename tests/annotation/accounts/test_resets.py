import re
import socketserver
from contextlib import contextmanager
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from queue import Queue
from threading import Event, Thread

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from tests.campaign import Campaign, Person, refused
from tests.client import PASSWORD
from tests.site import wait_until

NEW = {"password": "a new password 新"}


def link_for(campaign, member, by=None):
    made = (by or campaign.admin).post(f"{campaign.path}/members/{member.user.pk}/reset-link")
    return "resets/" + made["link"].rpartition("/reset/")[2]


def test_a_link_works_once_and_ends_the_old_sessions_and_tokens(campaign):
    script = Person(
        headers={"Authorization": "Bearer " + campaign.ann.post("tokens", {"name": "x"})["secret"]}
    )
    link, returning = link_for(campaign, campaign.ann), Person()
    assert returning.get(link)["username"] == "ann"
    with refused(400, "too short"):
        returning.post(link, {"password": "short"})
    assert returning.post(link, NEW)["user"]["username"] == "ann"
    assert [one.request("GET", "projects").status for one in (returning, campaign.ann, script)] == [
        200,
        401,
        401,
    ]
    with refused(409, code="link_spent"):
        Person().post(link, NEW)
    assert Person().sign_in("ann", NEW["password"]).get("projects")
    assert campaign.get("audit")["results"][0]["action"] == "reset_link_made"


def test_a_link_lapses_after_a_day_and_opens_no_other_account(campaign, monkeypatch):
    link = link_for(campaign, campaign.ann)
    with refused(409):
        Person().get(link.replace(f"/{campaign.ann.user.pk}.", f"/{campaign.bob.user.pk}."))
    monkeypatch.setattr(
        PasswordResetTokenGenerator, "_now", lambda self: datetime.now() + timedelta(hours=25)
    )
    with refused(409):
        Person().get(link)


def test_a_projects_admin_resets_nobody_who_reaches_further(campaign):
    manager, peer = campaign.member("manager", "admin"), campaign.member("peer", "admin")
    invitation = Campaign("Elsewhere", campaign.admin).post("invitations", {"role": "annotator"})
    campaign.bob.put(f"join/{invitation['link'].rpartition('/')[2]}")
    assert link_for(campaign, campaign.ann, manager)
    for member in (peer, campaign.bob):
        with refused(409, code="beyond_reach"):
            link_for(campaign, member, manager)
        assert link_for(campaign, member)


def test_a_link_lapses_when_its_owner_or_its_maker_changes_role(campaign):
    manager = campaign.member("manager", "admin")
    promoted, other = (link_for(campaign, member, manager) for member in (campaign.ann, campaign.bob))
    campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}", {"role": "admin"})
    assert [Person().request("GET", link).status for link in (promoted, other)] == [409, 200]
    campaign.admin.delete(f"{campaign.path}/members/{manager.user.pk}")
    for link in (other, other.replace(f".{manager.user.pk}.", ".")):
        assert Person().request("GET", link).status == 409


@contextmanager
def mail_server(settings, session):
    """The site's mail goes to a server on loopback, with this handler of a connection."""
    with socketserver.TCPServer(("127.0.0.1", 0), session) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://label.example.org"
        try:
            yield
        finally:
            server.shutdown()


@pytest.fixture
def inbox(settings):
    """The queue of the messages that a working mail server gets."""
    messages = Queue()

    class Session(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for command in self.rfile:
                if command.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 go on\r\n")
                    messages.put(
                        message_from_bytes(
                            b"".join(iter(self.rfile.readline, b".\r\n")), policy=policy.default
                        )
                    )
                self.wfile.write(b"221 bye\r\n" if command.upper().startswith(b"QUIT") else b"250 ok\r\n")

    with mail_server(settings, Session):
        yield messages


def test_a_link_is_mailed_to_the_accounts_address_and_nothing_is_given_away(campaign, inbox):
    with refused(400, "password is wrong"):
        campaign.ann.put("email", {"email": "thief@example.org", "current": "x"})
    campaign.ann.put("email", {"email": "ann@example.org", "current": PASSWORD})
    answers = [Person().request("POST", "resets", {"username": name}) for name in ("nobody", "bob", "ANN")]
    assert {(one.status, one.content) for one in answers} == {(202, b"")}
    message = inbox.get(timeout=30)
    [secret] = re.findall(r"https://label.example.org/reset/(\S+)", message.get_content())
    assert (message["To"], inbox.empty()) == ("ann@example.org", True)
    assert Person().post(f"resets/{secret}", NEW)["user"]["username"] == "ann"
    assert [Person().request("POST", "resets", {"username": "nobody"}).status for _ in range(3)] == [
        202,
        202,
        429,
    ]


@pytest.mark.parametrize(
    ("fault", "logged"), [("refuses", "550"), ("hangs", "timed out"), ("closes", "closed")]
)
def test_a_failing_mail_server_holds_nobody_up_and_is_logged(campaign, settings, caplog, fault, logged):
    answered = Event()

    class Session(socketserver.StreamRequestHandler):
        def handle(self):
            answered.wait(30)
            if fault == "hangs":
                self.rfile.read()
            elif fault == "refuses":
                self.wfile.write(b"220 ready\r\n")
                for command in self.rfile:
                    is_recipient = command.upper().startswith(b"RCPT")
                    self.wfile.write(
                        b"550 no such user\r\n"
                        if is_recipient
                        else b"221 bye\r\n"
                        if command.upper().startswith(b"QUIT")
                        else b"250 ok\r\n"
                    )

    settings.EMAIL_TIMEOUT = 1 if fault == "hangs" else 30
    campaign.ann.put("email", {"email": "ann@example.org", "current": PASSWORD})
    with mail_server(settings, Session):
        assert Person().request("POST", "resets", {"username": "ann"}).status == 202
        answered.set()
        wait_until(lambda: f"could not be mailed to user {campaign.ann.user.pk}" in caplog.text, seconds=20)
    assert logged in caplog.text
    assert "/reset/" not in caplog.text


def test_without_a_mail_server_people_are_sent_to_their_admin(campaign):
    with refused(409, "Ask an admin", "no_mail"):
        Person().post("resets", {"username": "ann"})
