"""The published description is true, and no request that it suggests breaks the server."""

import subprocess
import sys

import pytest

from tests.remotes.party import CODE

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def test_the_description_carries_the_limits_that_validate(shared_party):
    described = shared_party.http.get("/openapi.json").json()
    assert described["paths"].keys() >= {
        *("/seats", "/state", "/events", "/answers", "/press", "/controls")
    }
    assert (
        described["components"]["schemas"]["SeatRequest"]["properties"]["name"]["maxLength"] == 40
    )


@pytest.mark.slow
def test_schemathesis_finds_no_fault(party, tmp_path):
    ann = party.claim("Ann")
    # With a real code and a seat that is never given up, requests get past the door.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"body.code" = "{CODE}"\n')
    program = "from schemathesis.cli import schemathesis; schemathesis()"

    def fuzz(*selection):
        command = [
            *(sys.executable, "-c", program, "run", f"{party.url}/api/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {ann.token}", "--checks", ",".join(CHECKS)),
            *("--max-examples", "40", "--seed", "1", "--phases", "examples,coverage,fuzzing"),
            *("--suppress-health-check", "all", "--no-color", *selection),
        ]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    fuzz("--exclude-path-regex", "/(events|controls|seats/.*)$")  # /events never ends.
    assert ann.view()["you"] == "Ann"
    fuzz("--include-path-regex", "/(controls|seats/.*)$")
    assert party.is_serving()
