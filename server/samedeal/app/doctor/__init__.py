"""`samedeal doctor`: checks a site from its host's side. It calls no address but the site's own."""

import asyncio

from samedeal.app.doctor import reach, stores
from samedeal.app.doctor.findings import Finding, problem
from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart
from samedeal.store.site import ADDRESS


def examine(settings: Settings) -> list[Finding]:
    async def inside(node: Node) -> tuple[str | None, list[Finding]]:
        await node.open()
        return await node.core.site.get(ADDRESS), await stores.examine(node.core)

    try:
        check_has_data(settings)
        servers_address, findings = with_node(settings, inside)
    except CannotStart as error:
        servers_address, findings = None, [problem("stores", "They cannot be opened.", str(error))]
    return [*asyncio.run(reach.examine(settings.public_url or servers_address)), *findings]
