"""The published description is true, and no request that it suggests breaks the server."""

import os
import subprocess
import sys

import pytest

from tests.marks import long
from tests.remotes.party import CODE

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)
KNOW_THE_CODE = f"""
import schemathesis

@schemathesis.hook
def before_call(context, case, kwargs):
    if isinstance(case.body, dict) and isinstance(case.body.get("code"), str | int):
        case.body["code"] = "{CODE}"
"""


def test_the_description_carries_the_limits_that_validate(shared_party):
    described = shared_party.http.get("/openapi.json").json()
    assert described["paths"].keys() >= {
        *("/seats", "/state", "/events", "/answers", "/press", "/controls")
    }
    assert (
        described["components"]["schemas"]["SeatRequest"]["properties"]["name"]["maxLength"] == 40
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("examples", "phases"), [(10, "fuzzing"), long(40, "examples,coverage,fuzzing")]
)
def test_schemathesis_finds_no_fault(party, tmp_path, examples, phases):
    ann = party.claim("Ann")
    (tmp_path / "hooks.py").write_text(KNOW_THE_CODE)
    env = os.environ | {"SCHEMATHESIS_HOOKS": "hooks", "no_proxy": "*"}
    program = "from schemathesis.cli import schemathesis; schemathesis()"

    def fuzz(*selection):
        command = [
            *(sys.executable, "-c", program, "run", f"{party.url}/api/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {ann.token}", "--checks", ",".join(CHECKS)),
            *("--max-examples", str(examples), "--seed", "1", "--phases", phases),
            *("--suppress-health-check", "all", "--no-color", *selection),
        ]
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    # /events never ends, and the routes that can cost Ann her seat go last.
    fuzz("--exclude-path-regex", "/(events|controls|seats/.*)$")
    view = ann.view()
    assert len(view["seats"]) > 4 and view["guest_cards"], "the fuzzing never got past the door"
    fuzz("--include-path-regex", "/(controls|seats/.*)$")
    assert party.is_serving()
