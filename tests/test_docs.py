"""The docs' scripts run, and their links lead somewhere."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PRINTS = {
    "README.md": [r"True"],
    "docs/python.md": [
        r"s: \?\?.*Legal moves: \['.*Without peeking: \d+ cards home.*A hint: \('.*Difficulty: ",
        r"True\nfoundation_\w+ That foundation",
        r"[789]\d\.\d% of 1,000 deals can be won",
        r"Solver bot won in \d+ moves\nVerified\(won=True, home=52",
        r"running \{'Host': 4, 'Easy bot'.*finished",
    ],
    "docs/protocol.md": [r"\{'s': \['\?\?'"],
}


def scripts_in(page):
    return re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / page).read_text())


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize(("page", "number"), [(page, n) for page in PRINTS for n in range(len(PRINTS[page]))])
async def test_a_script_runs_as_it_is_printed(page, number, servers, tmp_path):
    assert len(scripts_in(page)) == len(PRINTS[page])
    script = scripts_in(page)[number]
    script = script.replace("1000", "60")  # That many deals show that it works.
    if "Client" in script or "ws://" in script:
        script = script.replace(":8000", f":{(await servers.start()).port}")
    (tmp_path / "script.py").write_text(script)
    command = [sys.executable, tmp_path / "script.py"]
    ended = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 0, ended.stderr
    assert re.search(PRINTS[page][number], ended.stdout, re.DOTALL), ended.stdout


def test_every_link_leads_to_a_page_and_a_heading():
    def headings(page):
        found = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\(.*?\)", "", page.read_text()))
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in found}

    broken = []
    for page in PAGES:
        for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in headings(target)):
                broken.append(f"{page.name}: {file}#{heading}")
    assert broken == []
