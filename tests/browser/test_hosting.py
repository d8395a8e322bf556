"""The page behind a real nginx, after a failover, and for a moderator."""

import base64
import hashlib

import pytest
from playwright.async_api import expect
from structlog.testing import capture_logs

from samedeal.core.games.store import log_key
from samedeal.features.moderation.service import Moderation
from tests.support.deals import easy_klondike
from tests.support.nginx import documented, nginx
from tools.redis_servers import free_port


def block_for(node):
    return documented("nginx").replace(":8000", f":{node.port}")


@pytest.mark.parametrize("strips", [False, True])
async def test_the_documented_nginx_block_serves_a_named_site_under_a_path(people, world, tmp_path, strips):
    port = free_port()
    node = await world.add_node(public_url=f"http://127.0.0.1:{port}/cards/", site_name="Family cards")
    block = block_for(node)
    if strips:
        block = block.replace("/cards {", "/cards/ {").replace(f":{node.port};", f":{node.port}/;")
    with nginx(tmp_path, port, block) as url:
        person, failed = await people.open("/cards/play/klondike?seed=any", url=url), []
        person.page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
        await person.reaches(0)
        await person.play("s-w")
        await person.page.reload()
        await person.reaches(1)
        await person.page.goto("/cards/")
        await person.sees("Family cards")
        assert "Family cards" in await person.page.title()
        await person.open_section("/friends")
        await person.press("Custom race")
        await person.press("Create the race")
        await person.page.wait_for_selector(".seats li")
        links = await person.page.locator("a[href^='/'], img").evaluate_all(
            "all => all.map(e => e.href ?? e.src)"
        )
        assert {link.removeprefix(url).split("/")[1] for link in [*links, person.page.url]} == {"cards"}
        assert not failed


async def test_host_without_its_port_and_a_login_in_front(people, world, tmp_path):
    password = base64.b64encode(hashlib.sha1(b"secret").digest()).decode()
    (tmp_path / "users").write_text(f"ada:{{SHA}}{password}")
    block = block_for(world.nodes[0]).replace("/cards", "/").replace("$http_host", "$host")
    with nginx(
        tmp_path, free_port(), f"auth_basic on; auth_basic_user_file {tmp_path}/users; {block}"
    ) as url:
        login = {"username": "ada", "password": "secret"}
        person = await people.open("/play/klondike", url=url, http_credentials=login)
        await person.reaches(0)
        await person.play("s-w")


@pytest.mark.parametrize(
    ("missing", "cause"), [("Upgrade", "does not pass WebSockets on"), ("Host", "SAMEDEAL_PUBLIC_URL")]
)
async def test_the_page_and_the_log_name_what_a_proxy_lacks(people, world, tmp_path, missing, cause):
    lines = block_for(world.nodes[0]).replace("/cards", "/").splitlines()
    block = "\n".join(line for line in lines if f"proxy_set_header {missing}" not in line)
    with nginx(tmp_path, free_port(), block) as url, capture_logs() as logs:
        await (await people.open("/", url=url)).sees(cause)
    assert any(cause in entry["event"] for entry in logs)


async def test_a_game_that_steps_back_says_so_and_goes_on(people, world, ada, bob, redis_server):
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())
    key = log_key(person.path.rpartition("/")[2])
    watcher = await people.open(person.path, player=bob)
    await person.play("t1-f1")
    redis_server.client.copy(key, "before")
    await person.play("s-w s-w")
    await watcher.page.wait_for_selector('.table[data-seq="3"]')
    redis_server.client.rename("before", key)
    redis_server.client.client_kill_filter(_type="pubsub")  # as a failover would
    for each in (person, watcher):
        await each.sees("The server lost the last moves of this game.")
    await person.reaches(1)
    await person.play("t2-f2")
    await watcher.page.wait_for_selector('.table[data-seq="2"]')


async def test_a_moderator_works_from_a_phone(people, world, ada, bob):
    cheat = await world.player("<b>Cheat</b>")
    await world.daily(cheat, 52, seconds=5)
    await bob.ask("report", player=cheat.id)
    person = await people.open("/admin", player=ada)
    await person.sees("moderators")
    await world.nodes[0].services[Moderation].set_moderator(ada.id, True)
    await person.page.goto("/account")
    await person.press("Moderate this site")
    await person.sees("<b>Cheat</b>")
    await person.double_tap("Approve")
    await person.sees("No result is flagged.")
    assert [name for _, name, _ in await bob.board("klondike-3")] == ["<b>Cheat</b>"]
    await expect(person.page.get_by_text("Approved a result of")).to_have_count(1)
    await person.press("Undo")
    await person.sees("undone by Ada")
    assert await bob.board("klondike-3") == []
    await person.press("Rename")
    await person.press("Give a random name")
    await person.sees("No name is reported.")
    await person.page.get_by_role("link", name="Look").first.click()
    await person.sees("Time between moves")
