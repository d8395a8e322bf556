import re
import subprocess
import sys
from pathlib import Path

from tests.support.nginx import documented
from tests.support.process import get


async def test_the_documented_unit_is_valid_and_its_command_serves(servers, redis_server, tmp_path):
    unit = documented("ini").replace("/opt/samedeal/bin", str(Path(sys.executable).parent))
    (tmp_path / "samedeal.service").write_text(unit)
    checked = subprocess.run(
        ["systemd-analyze", "verify", tmp_path / "samedeal.service"], capture_output=True
    )
    assert (checked.returncode, b"samedeal.service" in checked.stderr) == (0, False), checked.stderr

    settings = " ".join(re.findall(r"(?m)^Environment=(.*)", unit)).replace("%S", str(tmp_path)).split()
    program, command = re.search(r"(?m)^ExecStart=(.*)", unit)[1].split()
    variables = dict(setting.split("=") for setting in settings)
    server = await servers.start("--redis-url", redis_server.url, program=[program], **variables)
    assert (command, (await get(f"{server.url}/readyz"))[0]) == ("serve", 200)
