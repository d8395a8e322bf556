import asyncio
import gzip
import http.client
import json
import re

import pytest

from tests.support.client import Client
from tests.support.process import get


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/play/klondike?seed=%3Cb%3E&draw=3", 200),
        ("/daily/Klondike-1", 200),
        ("/race/pk7tq4zm/", 200),
        ("/game/k3v9x2mq7d4h", 200),
        ("/nowhere", 404),
    ],
)
async def test_every_link_gets_the_page_under_a_strict_policy(world, path, status):
    found, headers, body = await get(world.nodes[0].url + path)
    assert (found, b"/static/main.js" in body) == (status, True)
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("path", ["/static/../__init__.py", "/static/__init__.py", "/static/%2e%2e/%00"])
async def test_only_the_clients_files_are_served(world, path):
    assert (await get(world.nodes[0].url + path))[0] == 404


async def test_files_are_compressed_and_revalidate(world):
    url = world.nodes[0].url + "/static/main.js"
    _, headers, body = await get(url)
    assert headers["Cache-Control"] == "no-cache"
    assert gzip.decompress((await get(url, Accept_Encoding="gzip, br"))[2]) == body
    assert (await get(url, If_None_Match=headers["ETag"]))[::2] == (304, b"")
    assert (await get(url, If_None_Match='"old"'))[0] == 200
    _, head, nothing = await get(url, "HEAD")
    assert (head["Content-Length"], nothing) == (str(len(body)), b"")


async def test_a_shared_link_unfurls_with_a_title_and_a_picture(world):
    node = await world.add_node(public_url="https://cards.example")
    page = (await get(node.url + "/race/PK7TQ4ZM"))[2].decode()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "Race me at solitaire"
    picture = await get(tags["image"].replace("https://cards.example", node.url))
    assert picture[2].startswith(b"\x89PNG")


async def test_a_files_address_names_its_release_and_no_other_release_is_served(world):
    url = world.nodes[0].url
    files = re.findall(r'"(/static/[^"]+\?v=\w+)["&]', (await get(url + "/race/PK7TQ4ZM"))[2].decode())
    assert any("races/" in path for path in files), "the screen's own bundle is asked for at once"
    for path in files:
        status, headers, _ = await get(url + path)
        assert (status, "immutable" in headers["Cache-Control"]) == (200, True)
        status, headers, _ = await get(url + path + "0")
        assert (status, headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("end", [".", ").", "%E2%80%9D,", "!%20", "*"])
async def test_a_link_survives_the_punctuation_after_it(world, end):
    status, _, body = await get(f"{world.nodes[0].url}/race/PK7TQ4ZM{end}")
    assert (status, b"Race me at solitaire" in body) == (200, True)


async def test_a_connection_is_kept_alive_even_after_a_post_with_a_body(world):
    def ask_in_turn():
        connection, seen = http.client.HTTPConnection("127.0.0.1", world.nodes[0].port), []
        for method, body in [("GET", None), ("POST", b"x" * 100_000), ("GET", None)]:
            connection.request(method, "/", body)
            with connection.getresponse() as response:
                response.read()
                seen.append((response.status, connection.sock.getsockname()))
        connection.close()
        return zip(*seen, strict=True)

    statuses, sockets = await asyncio.to_thread(ask_in_turn)
    assert (statuses, len(set(sockets))) == ((200, 405, 200), 1)


async def test_32_kb_of_other_apps_cookies_stop_neither_the_page_nor_the_socket(world):
    cookies = "; ".join(f"app{n}={'x' * 3990}" for n in range(8))
    assert (await get(world.nodes[0].url, Cookie=cookies))[0] == 200
    await (await world.connect(additional_headers={"Cookie": cookies})).hello()


@pytest.mark.parametrize("prefix", ["", "/cards"])
async def test_a_site_under_a_path_works_whether_or_not_the_proxy_strips_it(world, prefix):
    node = await world.add_node(public_url="https://example.org/cards/", site_name="Tom & <Co>")
    status, _, body = await get(f"{node.url}{prefix}/race/PK7TQ4ZM")
    links = re.findall(r'(?:href|src)="(/[^"]*)"', body.decode())
    assert (status, {link.split("/")[1] for link in links}) == (200, {"cards"})
    assert ("Tom &amp; &lt;Co&gt;" in body.decode(), "<Co>" in body.decode()) == (True, False)
    manifest = json.loads((await get(f"{node.url}{prefix}/static/app.webmanifest"))[2])
    assert (manifest["name"], manifest["start_url"]) == ("Tom & <Co>", "/cards/")
    world.clients.append(await Client.open(f"ws://127.0.0.1:{node.port}{prefix}/ws"))
    assert (await world.clients[-1].ask("hello", protocol=1))["public_url"] == "https://example.org/cards"


async def test_a_root_that_is_also_a_links_first_word(world):
    node = await world.add_node(public_url="https://example.org/play")
    for path in ("/play/klondike", "/play/play/klondike", "/play", "/"):
        assert (await get(node.url + path))[0] == 200


@pytest.mark.parametrize(("typed", "sent"), [("Kärtchen", "xn--krtchen-5wa"), ("straße", "xn--strae-oqa")])
async def test_pages_of_a_site_with_an_international_name_get_in(world, typed, sent):
    node = await world.add_node(public_url=f"https://{typed}.example:8443/cards")
    await (await world.connect(node, origin=f"https://{sent}.example:8443")).hello()
