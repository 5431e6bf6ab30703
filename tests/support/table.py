"""A tile match in SimCord."""


class Table:
    """A server with a match whose tiles the test may arrange."""

    def __init__(self, server):
        self.server = server

    @property
    def turn(self):
        return next(
            each for each in reversed(self.server.channel.history()) if each.attachments and each.components
        )

    def arrange(self, *racks, bag="EEEEEEEEEE"):
        for seat, rack in enumerate(racks):
            self.server.sql("UPDATE match_seats SET rack = ? WHERE seat = ?", rack, seat)
        self.server.sql("UPDATE matches SET bag = ?", bag)

    def result(self):
        """How the first match finished, and who won it."""
        query = """SELECT finish, (SELECT user_id FROM match_seats WHERE match_id = id AND result = 'win')
            FROM matches ORDER BY id"""
        return self.server.sql(query)[0]

    async def start_for_two(self, **options):
        server = self.server
        invitation = await server.slash("match start", server.one, member=server.two, **options)
        await server.two.click(invitation.response, label="Accept")
        seated = [user_id for (user_id,) in server.sql("SELECT user_id FROM match_seats ORDER BY seat")]
        self.arrange("ACSTXYZ", "DGOQUVW")
        return sorted((server.one, server.two), key=lambda each: seated.index(each.id))
