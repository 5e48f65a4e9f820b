"""A link that breaks under a page's actions, by socket or by POST, and carries all else."""


class LossyLink:
    """It `loses` "actions", or their "answers", or None. Make it before the page loads."""

    def __init__(self, table, loses="actions"):
        self.loses = loses
        table.page.route("**/actions", self._post)
        table.page.route_web_socket("**/games/*/live", self._socket)

    def _post(self, route):
        if self.loses == "answers":
            route.fetch()
        return route.abort() if self.loses else route.fallback()

    def _socket(self, page_side):
        server_side, has_acted = page_side.connect_to_server(), []

        def up(message):
            if self.loses and '"action"' in message:
                has_acted.append(True)
                if self.loses == "actions":
                    return page_side.close()
            return server_side.send(message)

        page_side.on_message(up)
        server_side.on_message(
            lambda down: page_side.close() if has_acted else page_side.send(down)
        )
