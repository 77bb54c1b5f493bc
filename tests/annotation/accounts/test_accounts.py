import pytest
from django.core.management import call_command

from annotation.accounts.models import ApiToken, Invitation, User
from annotation.accounts.services import invite_first_admin
from tests.campaign import Person, refused
from tests.client import PASSWORD

pytestmark = pytest.mark.usefixtures("empty_site")


def test_the_first_admins_link_works_once():
    secret = invite_first_admin()
    assert Person().get("session")["needs_setup"]
    assert Person().join(secret, "李雷").get("session")["user"]["site_admin"]
    with refused(409, code="invitation_spent"):
        Person().join(secret, "second")
    assert invite_first_admin() is None
    assert not Person().get("session")["needs_setup"]


def test_a_new_first_link_replaces_the_old():
    old, new = invite_first_admin(), invite_first_admin()
    with refused(409):
        Person().get(f"join/{old}")
    assert Person().get(f"join/{new}") == {"project": None, "role": None}


@pytest.mark.parametrize(
    ("name", "password", "status"),
    [("new", "short", 400), ("new", "password", 400), ("<b>", PASSWORD, 400), ("TAKEN", PASSWORD, 409)],
)
def test_a_refused_sign_up_does_not_spend_the_link(name, password, status):
    Person("taken")
    secret = invite_first_admin()
    with refused(status):
        Person().join(secret, name, password)
    assert Person().join(secret, "new").get("session")["user"]["username"] == "new"


def test_signing_in_ignores_the_names_case_and_width():
    Person("Ann")
    person = Person().sign_in("ａｎｎ")
    assert person.get("session")["user"]["username"] == "Ann"
    person.delete("session")
    assert person.get("session")["user"] is None


def test_guessing_is_slowed_for_that_account_only():
    Person("ann"), Person("bob")
    statuses = [
        Person().request("POST", "session", {"username": "ann", "password": "x"}).status for _ in range(21)
    ]
    assert statuses == [400] * 20 + [429]
    assert Person().sign_in("bob").get("projects") == []


def test_right_passwords_are_not_counted_and_the_count_lapses(clock):
    ann = Person("ann")
    for _ in range(25):
        Person().sign_in("ann")
    for _ in range(20):
        with refused(400):
            ann.put("password", {"current": "x", "new": "a new password"})
    reply = Person().request("POST", "session", {"username": "ANN", "password": PASSWORD})
    assert (reply.status, reply.headers["Retry-After"]) == (429, "60")
    clock.advance(seconds=61)
    assert Person().sign_in("ann").get("projects") == []


@pytest.mark.parametrize("path", ["join/guess", "resets/1.guess"])
def test_guessing_links_is_slowed_for_that_address_only(settings, path):
    settings.BEHIND_TLS = True
    guesser, other = (Person(headers={"X-Forwarded-For": f"made.up, 192.0.2.{last}"}) for last in (1, 2))
    assert [guesser.request("GET", path).status for _ in range(121)] == [409] * 120 + [429]
    assert other.request("GET", path).status == 409


def test_another_site_cannot_sign_a_browser_in_or_act_for_it():
    ann = Person("ann", csrf=True)
    with refused(403, "CSRF"):
        ann.post("tokens", {"name": "x"})
    with refused(403, "CSRF"):
        Person(csrf=True, headers={"Origin": "https://other.example"}).sign_in("ann")
    assert Person(csrf=True).sign_in("ann").get("projects") == []


def test_a_new_password_needs_the_old_and_ends_other_sessions():
    ann, elsewhere = Person("ann"), Person().sign_in("ann")
    with refused(400, "current password"):
        ann.put("password", {"current": "wrong", "new": "another long one"})
    ann.put("password", {"current": PASSWORD, "new": "another long one"})
    assert ann.get("session")["user"]
    assert elsewhere.get("session")["user"] is None


def test_a_token_works_until_its_owner_revokes_it():
    ann = Person("ann")
    token = ann.post("tokens", {"name": "script"})
    script = Person(csrf=True, headers={"Authorization": f"Bearer {token['secret']}"})
    assert [one["name"] for one in script.get("tokens")] == ["script"]
    with refused(404):
        Person("bob").delete(f"tokens/{token['id']}")
    script.delete(f"tokens/{token['id']}")
    with refused(401):
        script.get("tokens")


def test_a_deactivated_user_is_shut_out():
    ann = Person("ann")
    script = Person(headers={"Authorization": f"Bearer {ann.post('tokens', {'name': 'x'})['secret']}"})
    User.objects.update(is_active=False)
    assert [person.request("GET", "projects").status for person in (ann, script)] == [401, 401]


def test_secrets_are_stored_only_as_hashes():
    secrets = [invite_first_admin(), Person("ann").post("tokens", {"name": "x"})["secret"]]
    stored = str([*Invitation.objects.values(), *ApiToken.objects.values()])
    assert not any(secret in stored for secret in secrets)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("阿依古丽·买买提", "阿依古丽•买买提"),
        ("བཀྲ་ཤིས", "བཀྲ་ཤིས"),
        ("ئايگۈل مەمەت", "ئايگۈل\u3000مەمەت"),
        ("O'Brien", "o’brien"),
    ],
)
def test_a_name_may_be_written_as_its_bearer_writes_it(name, typed):
    Person().join(invite_first_admin(), name)
    assert Person().sign_in(typed).get("session")["user"]["username"] == name


@pytest.mark.parametrize("name", ["a\u202eb", "a\nb", "=1+1", "ﷺ" * 60])
def test_a_name_with_hidden_signs_or_too_many_is_refused(name):
    with refused(400, "user name"):
        Person().join(invite_first_admin(), name)


@pytest.mark.parametrize("password", ["x1", "password"])
def test_a_refused_password_is_explained_in_chinese(password):
    reply = Person(headers={"Accept-Language": "zh-Hans"}).request(
        "POST", f"join/{invite_first_admin()}", {"username": "new", "password": password}
    )
    assert "密码" in reply.json()["detail"]
    assert "password" not in reply.json()["detail"]


def test_a_new_password_revokes_the_tokens_however_it_is_set(monkeypatch):
    ann, bob = Person("ann"), Person("bob")
    for person in (ann, bob):
        person.post("tokens", {"name": "script"})
    Person().sign_in("ann")
    with refused(400):
        ann.put("password", {"current": PASSWORD, "new": "short"})
    assert ApiToken.objects.count() == 2
    ann.put("password", {"current": PASSWORD, "new": "another long one"})
    assert [token.user for token in ApiToken.objects.all()] == [bob.user]
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another long one")
    call_command("changepassword", "bob")
    assert not ApiToken.objects.exists()
