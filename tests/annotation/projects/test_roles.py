"""Who may call what. Every endpoint has a row here, and is also tried with bad input."""

import re
from functools import cache

import pytest
from django.db import transaction
from django.urls import get_resolver
from drf_spectacular.generators import SchemaGenerator

from annotation.glyphs.models import Font
from annotation.guidance.models import Picture, Question
from annotation.labeling.models import Annotation, EditSession, Lease
from annotation.projects.models import Project
from annotation.projects.services import notify
from tests.annotation.learning.versions import add_version
from tests.campaign import Campaign, Person, first_line_wrong, run_jobs

ANYONE = {"nobody", "outsider", "annotator", "reviewer", "admin", "site admin"}
SIGNED_IN = ANYONE - {"nobody"}
MEMBERS = SIGNED_IN - {"outsider"}
REVIEWERS = MEMBERS - {"annotator"}
ADMINS = REVIEWERS - {"reviewer"}
OWNER = {"annotator"}
"""The lease, the edit, the fault and the token are the annotator's."""

ALLOWED = {
    "GET schema": ANYONE,
    "GET session": ANYONE,
    "POST session": ANYONE,
    "DELETE session": ANYONE,
    "GET join/<secret>": ANYONE,
    "POST join/<secret>": ANYONE,
    "PUT join/<secret>": SIGNED_IN,
    "PUT password": SIGNED_IN,
    "PUT email": SIGNED_IN,
    "POST resets": ANYONE,
    "GET resets/<secret>": ANYONE,
    "POST resets/<secret>": ANYONE,
    "POST projects/<project_id>/members/<user_id>/reset-link": ADMINS,
    "GET tokens": SIGNED_IN,
    "POST tokens": SIGNED_IN,
    "DELETE tokens/<token_id>": OWNER,
    "GET projects": SIGNED_IN,
    "POST projects": {"site admin"},
    "POST projects/<project_id>/deletion": {"site admin"},
    "PUT site-admins/<user_id>": {"site admin"},
    "DELETE site-admins/<user_id>": {"site admin"},
    "GET projects/<project_id>": MEMBERS,
    "PATCH projects/<project_id>": ADMINS,
    "GET projects/<project_id>/notices": ADMINS,
    "DELETE projects/<project_id>/notices/<notice_id>": ADMINS,
    "GET projects/<project_id>/members": ADMINS,
    "PUT projects/<project_id>/members/<user_id>": ADMINS,
    "DELETE projects/<project_id>/members/<user_id>": ADMINS,
    "GET projects/<project_id>/invitations": ADMINS,
    "POST projects/<project_id>/invitations": ADMINS,
    "DELETE projects/<project_id>/invitations/<invitation_id>": ADMINS,
    "GET projects/<project_id>/jobs": ADMINS,
    "GET jobs/<job_id>": ADMINS,
    "POST jobs/<job_id>/cancel": ADMINS,
    "POST jobs/<job_id>/retry": ADMINS,
    "GET jobs/<job_id>/download": ADMINS,
    "GET projects/<project_id>/rates": ADMINS,
    "POST projects/<project_id>/rates": ADMINS,
    "DELETE projects/<project_id>/rates/<rate_id>": ADMINS,
    "POST projects/<project_id>/adjustments": ADMINS,
    "GET projects/<project_id>/payroll": ADMINS,
    "GET projects/<project_id>/payroll/file": ADMINS,
    "GET projects/<project_id>/periods": ADMINS,
    "POST projects/<project_id>/periods": ADMINS,
    "GET projects/<project_id>/dashboard": ADMINS,
    "GET projects/<project_id>/quality": ADMINS,
    "GET projects/<project_id>/pass-curve": ADMINS,
    "GET projects/<project_id>/gold": ADMINS,
    "POST projects/<project_id>/gold/add": ADMINS,
    "POST projects/<project_id>/gold/retire": ADMINS,
    "PUT projects/<project_id>/members/<user_id>/pause": ADMINS,
    "DELETE projects/<project_id>/members/<user_id>/pause": ADMINS,
    "POST projects/<project_id>/screening": ADMINS,
    "GET projects/<project_id>/feedback": MEMBERS,
    "POST faults/<fault_id>/dispute": OWNER,
    "GET projects/<project_id>/disputes": ADMINS,
    "POST disputes/<dispute_id>/decision": ADMINS,
    "GET projects/<project_id>/audit": ADMINS,
    "POST projects/<project_id>/uploads": ADMINS,
    "POST uploads/<upload_id>/files": ADMINS,
    "POST uploads/<upload_id>/import": ADMINS,
    "POST uploads/<upload_id>/preview": ADMINS,
    "POST projects/<project_id>/bucket-imports": {"site admin"},
    "POST projects/<project_id>/contributions": ADMINS,
    "PUT projects/<project_id>/members/<user_id>/contributor": ADMINS,
    "DELETE projects/<project_id>/members/<user_id>/contributor": ADMINS,
    "POST projects/<project_id>/blurring": ADMINS,
    "DELETE projects/<project_id>/blurring": ADMINS,
    "POST projects/<project_id>/images/blur": ADMINS,
    "POST projects/<project_id>/images/erase": ADMINS,
    "POST projects/<project_id>/images/tag": ADMINS,
    "GET projects/<project_id>/statistics": ADMINS,
    "GET projects/<project_id>/field-counts": ADMINS,
    "PUT projects/<project_id>/archive": ADMINS,
    "POST leases/<lease_id>/question": OWNER,
    "GET projects/<project_id>/questions": ADMINS,
    "POST questions/<question_id>/answer": ADMINS,
    "GET projects/<project_id>/skips": ADMINS,
    "GET projects/<project_id>/guidelines": MEMBERS,
    "PUT projects/<project_id>/guidelines/seen": MEMBERS,
    "POST projects/<project_id>/pictures": ADMINS,
    "GET projects/<project_id>/pictures/<picture>": MEMBERS,
    "POST labels/<label_id>/examples": ADMINS,
    "DELETE projects/<project_id>/examples/<example_id>": ADMINS,
    "DELETE projects/<project_id>/archive": ADMINS,
    "GET projects/<project_id>/deletion": ADMINS,
    "POST projects/<project_id>/members": ADMINS,
    "DELETE projects/<project_id>/models/<number>": ADMINS,
    "GET projects/<project_id>/releases": ADMINS,
    "POST projects/<project_id>/releases": ADMINS,
    "POST projects/<project_id>/exports": ADMINS,
    "POST projects/<project_id>/training": ADMINS,
    "GET projects/<project_id>/models": ADMINS,
    "POST projects/<project_id>/models/<number>/activate": ADMINS,
    "GET projects/<project_id>/models/<number>/download": ADMINS,
    "GET projects/<project_id>/models/<number>/mistakes": ADMINS,
    "GET projects/<project_id>/models/<number>/comparison/<rival>": ADMINS,
    "GET projects/<project_id>/models/<number>/differences/<rival>": ADMINS,
    "POST projects/<project_id>/prefill": ADMINS,
    "POST projects/<project_id>/scoring": ADMINS,
    "POST projects/<project_id>/selection": ADMINS,
    "GET projects/<project_id>/learning": ADMINS,
    "GET projects/<project_id>/plan": ADMINS,
    "GET projects/<project_id>/savings": ADMINS,
    "GET projects/<project_id>/tasks": ADMINS,
    "POST projects/<project_id>/tasks": ADMINS,
    "POST projects/<project_id>/tasks/withdraw": ADMINS,
    "POST projects/<project_id>/claim": MEMBERS,
    "DELETE projects/<project_id>/claim": MEMBERS,
    "PUT leases/<lease_id>/draft": OWNER,
    "POST leases/<lease_id>/submit": OWNER,
    "POST leases/<lease_id>/skip": OWNER,
    "POST leases/<lease_id>/activity": OWNER,
    "POST leases/<lease_id>/read": OWNER,
    "POST leases/<lease_id>/read-name": OWNER,
    "POST leases/<lease_id>/suggest-fields": OWNER,
    "POST leases/<lease_id>/lookup": OWNER,
    "GET projects/<project_id>/names": ADMINS,
    "POST projects/<project_id>/names": ADMINS,
    "DELETE projects/<project_id>/names": ADMINS,
    "POST projects/<project_id>/names/remove": ADMINS,
    "GET leases/<lease_id>/names": OWNER,
    "GET projects/<project_id>/glyphs": ADMINS,
    "POST projects/<project_id>/fonts": ADMINS,
    "DELETE projects/<project_id>/fonts/<font_id>": ADMINS,
    "POST projects/<project_id>/lettering": ADMINS,
    "POST projects/<project_id>/shape-search": ADMINS,
    "GET projects/<project_id>/record": MEMBERS,
    "GET projects/<project_id>/late-work": MEMBERS,
    "POST projects/<project_id>/review": REVIEWERS,
    "DELETE projects/<project_id>/review": REVIEWERS,
    "POST review-items/<item_id>/verdict": REVIEWERS,
    "POST review-items/<item_id>/activity": REVIEWERS,
    "POST chunks/<chunk_id>/close": REVIEWERS,
    "GET projects/<project_id>/chunks": REVIEWERS,
    "GET projects/<project_id>/waiting": MEMBERS,
    "GET projects/<project_id>/progress": ADMINS,
    "GET projects/<project_id>/hours": ADMINS,
    "GET projects/<project_id>/images": ADMINS,
    "GET projects/<project_id>/images/count": ADMINS,
    "GET projects/<project_id>/images/ids": ADMINS,
    "GET projects/<project_id>/columns": ADMINS,
    "POST projects/<project_id>/columns": ADMINS,
    "POST projects/<project_id>/columns/remove": ADMINS,
    "POST photos/<key>/edits": REVIEWERS,
    "POST projects/<project_id>/reopen": MEMBERS,
    "POST edits/<edit_id>/save": OWNER,
    "POST edits/<edit_id>/activity": OWNER,
    "POST edits/<edit_id>/read": OWNER,
    "POST edits/<edit_id>/read-name": OWNER,
    "POST edits/<edit_id>/suggest-fields": OWNER,
    "POST edits/<edit_id>/lookup": OWNER,
    "GET edits/<edit_id>/names": OWNER,
    "POST labels/<label_id>/restore": ADMINS,
    "POST projects/<project_id>/send-back": REVIEWERS,
    "GET projects/<project_id>/lines": REVIEWERS,
    "GET projects/<project_id>/lines/checks": REVIEWERS,
    "PATCH labels/<label_id>/lines/<position>": REVIEWERS,
    "GET labels/<label_id>/lines/<position>/crop": REVIEWERS,
    "GET projects/<project_id>/replacements": ADMINS,
    "POST projects/<project_id>/replacements": ADMINS,
    "GET replacements/<replacement_id>": ADMINS,
    "GET replacements/<replacement_id>/lines": ADMINS,
    "POST replacements/<replacement_id>/start": ADMINS,
    "POST replacements/<replacement_id>/undo": ADMINS,
    # Nobody has been given this photo.
    "GET images/<image_id>": ADMINS,
    "GET photos/<key>": ADMINS,
    "GET photos/<key>/file": ADMINS,
    "GET photos/<key>/thumbnail": ADMINS,
    "GET photos/<key>/crop": ADMINS,
    "GET photos/<key>/unblurred": ADMINS,
    "POST photos/<key>/kept-covers": ADMINS,
    "GET projects/<project_id>/blur-reviews": ADMINS,
    "DELETE projects/<project_id>/releases/<release_id>": ADMINS,
    "GET photos/<key>/original": ADMINS,
    "POST photos/<key>/covers": ADMINS,
    "DELETE photos/<key>/covers/<cover>": ADMINS,
}
JUNK = [None, "NaN", "\0", -1, 10**30, 1e308, [], [None], ["NaN"], [[]], [{}], {}, {"0": 1}]


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


@pytest.fixture
def ids(campaign, models_folder):
    """One of each thing that an address can name."""
    (unseen,) = campaign.add(1, full=True)
    campaign.cover(unseen)
    campaign.add(1, tasks="full")
    campaign.label(campaign.ann, 1)
    campaign.review(first_line_wrong)
    (fault,) = campaign.ann.get(f"{campaign.path}/feedback")["results"]
    campaign.ann.post(f"faults/{fault['id']}/dispute", {"reason": "It is right."})
    task = campaign.take(campaign.ann)
    campaign.submit(campaign.ann, task)
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    export = campaign.post("exports", {})
    campaign.post("releases", {"name": "v1"})
    run_jobs("export", "release")
    invitation = campaign.post("invitations", {"role": "annotator", "uses": 100})
    notify(Project.objects.get(), "no_model")
    return {
        "project_id": campaign.id,
        "number": add_version(campaign),
        "rival": 0,
        "label_id": (label := Annotation.objects.get(image=unseen)).pk,
        "position": 0,
        "picture": Picture.objects.create(project_id=campaign.id, key="a", data=b"").key,
        "example_id": campaign.admin.post(
            f"labels/{Annotation.objects.last().pk}/examples", {"is_right": True}
        )["id"],
        "question_id": Question.objects.create(
            project_id=campaign.id, task_id=(first := Lease.objects.first()).task_id, lease=first, text="?"
        ).pk,
        "edit_id": EditSession.objects.create(annotation=label, user=campaign.ann.user, reopened=True).pk,
        "replacement_id": campaign.post("replacements", {"text": "a", "replacement": "b"})["id"],
        "image_id": unseen,
        "cover": campaign.image(unseen)["covers"][0]["id"],
        "key": campaign.image(unseen)["photo"]["key"],
        "lease_id": task["lease"],
        "item_id": item["id"],
        "chunk_id": item["chunk"],
        "fault_id": fault["id"],
        "dispute_id": campaign.get("disputes")["results"][0]["dispute"]["id"],
        "job_id": export["id"],
        "release_id": campaign.get("releases")[0]["id"],
        "upload_id": campaign.post("uploads")["id"],
        "user_id": campaign.bob.user.pk,
        "invitation_id": invitation["id"],
        "secret": invitation["link"].rpartition("/")[2],
        "notice_id": campaign.get("notices")[0]["id"],
        "rate_id": campaign.post("rates", {"amount": "25"})["id"],
        "font_id": Font.objects.create(project_id=campaign.id, path="fonts/a/font", characters=1).pk,
        "token_id": campaign.ann.post("tokens", {"name": "x"})["id"],
    }


def fields_of(endpoint):
    """The fields that the endpoint's body may have, by the API's own description."""
    method, route = endpoint.split()
    schema = api_schema()
    operation = schema["paths"]["/api/" + route.replace("<", "{").replace(">", "}")][method.lower()]
    shapes = [one["schema"] for one in operation.get("requestBody", {}).get("content", {}).values()]
    named = (schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]] for shape in shapes)
    return {field for shape in named for field in shape["properties"]}


@cache
def api_schema():
    return SchemaGenerator().get_schema(public=True)


def status(person, endpoint, ids, payload=None):
    """What the call answers, with its effects undone."""
    method, route = endpoint.split()
    path, session = re.sub(r"<(\w+)>", lambda name: str(ids[name[1]]), route), person.browser.cookies.copy()
    with transaction.atomic():
        reply = person.request(method, path, payload)
        transaction.set_rollback(True)
    person.browser.cookies.clear()
    person.browser.cookies.load(session)
    return reply.status


def test_every_endpoint_is_in_the_table():
    found = dict(routes(get_resolver().url_patterns))
    served = {
        f"{method.upper()} " + re.sub(r"<\w+:", "<", route.removeprefix("api/"))
        for route, view in found.items()
        if route.startswith("api/")
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(view.view_class, method)
    }
    assert served == set(ALLOWED)
    public = {"healthz", "readyz", "metrics", "fonts/sans.otf", "^(?!api/|assets/)"}
    assert {route for route in found if not route.startswith("api/")} == public


def test_each_endpoint_admits_its_roles_and_no_others(campaign, ids):
    elsewhere = Campaign("Elsewhere", campaign.admin)
    people = {
        "nobody": Person(),
        "outsider": elsewhere.member("admin-elsewhere", "admin"),
        "annotator": campaign.ann,
        "reviewer": campaign.rae,
        "admin": campaign.member("manager", "admin"),
        "site admin": Person("root", site_admin=True),
    }
    admitted = {
        endpoint: {
            role
            for role, person in people.items()
            if status(person, endpoint, ids, {}) not in (401, 403, 404)
        }
        for endpoint in ALLOWED
    }
    assert admitted == ALLOWED


def test_ids_that_name_nothing_are_not_found(campaign, ids):
    for endpoint in ALLOWED:
        for name in re.findall(r"<(\w+_id)>", endpoint):
            for number in (10**9, 10**30):
                payload = {"role": "admin"} if "role" in fields_of(endpoint) else None
                assert status(campaign.admin, endpoint, ids | {name: number}, payload) == 404, (
                    endpoint,
                    name,
                )


def test_junk_in_any_field_is_never_a_server_error(campaign, ids):
    for endpoint, allowed in ALLOWED.items():
        person = campaign.ann if allowed == OWNER else campaign.admin
        if not endpoint.startswith(("GET", "DELETE")):
            fields = fields_of(endpoint)
            for payload in [[], "text", *(dict.fromkeys(fields, junk) for junk in JUNK)]:
                assert status(person, endpoint, ids, payload) < 500, (endpoint, payload)


def test_a_photo_is_seen_only_by_those_who_were_given_it(campaign):
    campaign.add(2, tasks="full")
    task = campaign.take(campaign.ann)

    def viewers():
        people = (campaign.ann, campaign.bob, campaign.rae, campaign.outsider)
        return [one.user.username for one in people if one.request("GET", task["photo"]["url"]).status == 200]

    assert viewers() == ["ann"]
    campaign.submit(campaign.ann, task)
    campaign.rae.post(f"chunks/{campaign.chunks()[0]['id']}/close")
    assert viewers() == ["ann"]
    campaign.item()
    assert viewers() == ["ann", "rae"]


def test_ids_from_another_project_reach_nothing(campaign, ids):
    other = Campaign("Other", campaign.admin)
    assert other.post("tasks", {"kind": "weak", "images": campaign.add(1)}) == {"count": 0}
    for endpoint in ALLOWED:
        if endpoint.startswith("DELETE") and endpoint.count("<") == 2 and "<project_id>" in endpoint:
            assert status(campaign.admin, endpoint, ids | {"project_id": other.id}) == 404, endpoint


def test_an_archived_project_is_hidden_from_its_people_and_refuses_all_but_a_few_writes(campaign, ids):
    campaign.admin.put(f"{campaign.path}/archive")
    of_project = [
        one for one in ALLOWED if re.search(r"<(?!secret|token_id)", one) and "site-admins" not in one
    ]
    for person in (campaign.ann, campaign.rae):
        assert {one for one in of_project if status(person, one, ids) not in (404, 409)} == set()
    writes = [one for one in of_project if not one.startswith("GET")]
    allowed = {
        one.split()[1].rpartition(">/")[2]
        for one in writes
        if status(campaign.admin, one, ids) not in (404, 409)
    }
    assert allowed == {
        "archive", "deletion", "exports", "shape-search", "notices/<notice_id>", "images/erase",
        "members/<user_id>", "adjustments", "periods", "covers",
    }  # fmt: skip
