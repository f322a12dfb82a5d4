"""The API agrees with its own OpenAPI description."""

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.furnishing import furnish

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
QUICK = settings(
    max_examples=8,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def test_every_call_answers_as_described(desk):
    known = furnish(desk) | {"message_key": "%231"}
    schema = schemathesis.openapi.from_dict(desk.browser().get("/api/v1/openapi.json").json)
    schema.app = desk.app
    operations = sorted(
        (result.ok() for result in schema.get_all_operations()),
        key=lambda found: (found.method.upper() == "DELETE", -len(found.path)),
    )
    statuses = set()

    def exercise(operation):
        @QUICK
        @given(operation.as_strategy())
        def call(case):
            # Once as generated, and once aimed at things that exist.
            for aimed in ({}, known):
                case.path_parameters = {name: aimed.get(name, value) for name, value in case.path_parameters.items()}
                response = case.call_and_validate(headers={"Authorization": f"Bearer {desk.token}"}, checks=CHECKS)
                statuses.add(response.status_code)

        call()

    for operation in operations:
        exercise(operation)
    assert len(operations) > 25 and statuses >= {200, 204, 404, 422}
