import json
import subprocess
from pathlib import Path

from samedeal.store.embedded import DURABILITY
from samedeal.store.redis_program import conda_program

ROOT = Path(__file__).parents[2]


def test_compose_keeps_redis_private_and_as_durable_as_the_embedded_one():
    command = [conda_program("docker-compose"), "config", "--format", "json"]
    services = json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)[
        "services"
    ]
    assert "ports" not in services["redis"]
    assert tuple(services["redis"]["command"][1:]) == DURABILITY
    assert services["redis"]["volumes"][0]["target"] == "/data"
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}
