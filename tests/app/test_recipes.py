"""The two recipes of docs/hosting.md, and what the doctor says of them when they go wrong."""

import asyncio
import re
import socket
import ssl

import pytest

from samedeal.app.doctor import reach
from tests.support.caddy import caddy
from tests.support.client import Client
from tests.support.nginx import documented
from tests.support.process import get, run_samedeal
from tools.redis_servers import free_port

FUNNEL = """{site} {{
    reverse_proxy 127.0.0.1:{port} {{
        header_up X-Forwarded-For 203.0.113.9
        header_up Tailscale-Funnel-Request ?1
        {fault}
    }}
}}"""
"""Caddy sets X-Forwarded-Host and X-Forwarded-Proto as Funnel does."""


async def command(tmp_path, *words, **variables):
    return await asyncio.to_thread(run_samedeal, *words, "--data-dir", tmp_path / "data", **variables)


def levels(report):
    return {(subject.strip(), level) for level, subject in re.findall(r"(?m)^(\w+) +(.{13})", report.stdout)}


async def test_friends_get_in_through_a_tunnel(servers, tmp_path):
    site = f"localhost:{free_port()}"
    variables = dict(re.findall(r"(SAMEDEAL_\w+)=(\S+)", documented("sh")))
    server = await servers.start(**variables | {"SAMEDEAL_PUBLIC_URL": f"https://{site}"})
    assert f"Others can open https://{site}" in server.stdout.readline()
    assert "admin invite" in server.stdout.readline()
    assert "To become the moderator" in server.stdout.readline()

    async with caddy(tmp_path, site, FUNNEL.format(site=site, port=server.port, fault="")) as authority:
        link = re.search(r"https://\S+", (await command(tmp_path, "admin", "invite")).stdout)[0]
        assert link.startswith(f"https://{site}/invite/")
        tls = ssl.create_default_context(cafile=authority)
        assert (await get(link, context=tls))[0] == 200
        servers.clients.append(await Client.open(f"wss://{site}/ws", ssl=tls, origin=f"https://{site}"))
        friend = await servers.clients[-1].hello(invite=link)
        assert (await friend.do(await friend.play(), "s-w"))["seq"] == 1

        report = await command(tmp_path, "doctor", SSL_CERT_FILE=str(authority))
        assert report.returncode == 0, report.stdout
        well = ("certificate", "sockets", "limits", "durability", "time zone")
        assert {(subject, "ok") for subject in well} <= levels(report)
        assert "came from 203.0.113.9" in report.stdout
        assert "Europe/Berlin" in report.stdout

        distrusting = await command(tmp_path, "doctor")
        assert (distrusting.returncode, ("certificate", "problem") in levels(distrusting)) == (1, True)


async def test_the_servers_caddyfile_works_and_an_untrusted_proxy_is_named_once(servers, tmp_path):
    site = f"localhost:{free_port()}"
    server = await servers.start("--public-url", f"https://{site}")
    block = documented("caddyfile").replace("cards.example.org", site).replace("8000", str(server.port))
    async with caddy(tmp_path, site, block) as authority:
        report = await command(tmp_path, "doctor", SSL_CERT_FILE=str(authority))
    assert {("certificate", "ok"), ("sockets", "ok"), ("limits", "problem")} <= levels(report)
    assert "Set SAMEDEAL_TRUSTED_PROXIES=127.0.0.1" in report.stdout
    assert server.log.read_text().count("not trusted") == 1


async def test_the_doctor_finds_dropped_sockets_and_a_dead_proxy(servers, tmp_path):
    site = f"localhost:{free_port()}"
    server = await servers.start("--public-url", f"https://{site}", SAMEDEAL_TRUSTED_PROXIES="127.0.0.1")
    block = FUNNEL.format(site=site, port=server.port, fault="header_up -Upgrade")
    async with caddy(tmp_path, site, block) as authority:
        report = await command(tmp_path, "doctor", SSL_CERT_FILE=str(authority))
    assert {("sockets", "problem"), ("time zone", "note")} <= levels(report)
    assert ("address", "problem") in levels(await command(tmp_path, "doctor"))


@pytest.mark.parametrize(("found", "level"), [("100.101.102.103", "note"), ("1.2.3.4", "ok")])
async def test_the_doctor_says_that_it_cannot_test_funnel_from_inside_the_tailnet(monkeypatch, found, level):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: [(0, 0, 0, "", (found, 0))])  # Nothing connects.
    finding = await reach._address("https://den.tail1234.ts.net", "den.tail1234.ts.net")
    assert (finding.level, "phone" in finding.remedy) == (level, level == "note")
