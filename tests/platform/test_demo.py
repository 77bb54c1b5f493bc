import pytest

from streetscribe import demo
from tests.campaign import Person
from tests.client import Client
from tests.site import Site, wait_until


@pytest.mark.services
def test_the_demo_has_work_at_each_stage_for_each_login_and_touches_no_real_site(tmp_path):
    real = {"DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3", "STREETSCRIBE_URL": "https://real.example"}
    with Site(tmp_path, real | {"STREETSCRIBE_MODELS": tmp_path / "none"}, command="demo") as site:
        assert site.url in site.output
        admin, reviewer, annotator = (Client(site.url).sign_in(name, demo.PASSWORD) for name in demo.LOGINS)
        path = f"projects/{annotator.get('projects')[0]['id']}"
        full, weak = (
            annotator.post(f"{path}/claim", {"kind": kind})["assignments"] for kind in ("full", "weak")
        )
        assert (full[0]["began_from"], len(full[0]["faults"]), len(weak)) == ("rework", 1, 1)
        assert annotator.download(weak[0]["photo"]["url"]).startswith(b"\xff\xd8")
        assert reviewer.post(f"{path}/review")["item"]

        progress = admin.get(f"{path}/progress")
        *drawn, confirm = progress["stages"]
        assert all(stage[step] for stage in drawn for step in ("to_label", "in_review", "accepted"))
        assert (confirm["kind"], confirm["to_label"]) == ("confirm", 12)
        assert all([progress["untouched"], progress["promotable"], *progress["splits"].values()])
        assert {row["activity"] for row in admin.get(f"{path}/hours")["rows"]} == {"full", "weak", "review"}
        assert admin.wait(admin.post(f"{path}/exports", {}))["report"]["images"] > 50

        # With no pretrained model to be had, it trains its own.
        def learning():
            return [
                job for job in admin.get(f"{path}/jobs?kind=train")["results"] if job["report"].get("step")
            ]

        [job] = wait_until(learning, "the first training step")
        assert job["report"]["stage"] == "synthetic"
        assert "demo_training" in [notice["code"] for notice in admin.get(f"{path}/notices")]
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".log"] == ["demo"]


def test_a_used_site_is_never_seeded(empty_site):
    admin = Person("admin", site_admin=True)
    demo.seed()
    assert admin.get("projects") == []
