"""A tile match in SimCord."""

from core.rules.vocabulary import Tier
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver

WORDS = "cat cats at ta act dog dogs god go do so to"


class Table:
    """A server with a match whose tiles the test may arrange."""

    def __init__(self, server):
        self.server = server

    @property
    def board(self):
        return next(each for each in reversed(self._public()) if each.attachments)

    @property
    def ping(self):
        """The latest line with buttons: a ping, a reminder or the result."""
        return next(each for each in reversed(self._public()) if each.components and not each.attachments)

    def _public(self):
        return [each for each in self.server.channel.history() if not each.flags.ephemeral]

    async def panel(self, who):
        """Open a player's panel from the board. The result follows its edits."""
        return await who.click(self.board, label="Play")

    async def against_the_bot(self, **options):
        server = self.server
        for tier in (None, Tier.COMMON):
            await server.bot.games["tiles"].search.ask(
                1, Scope("english", tier=tier), Solver.anagrams, "A", Filters()
            )
        await server.slash("match start", server.one, opponent="normal", **options)
        self.arrange("ACJTXYZ", "DGOSUVW")

    async def start_for_three(self, **options):
        server = self.server
        lobby = (await server.slash("match start", server.one, **options)).response
        for who, label in ((server.two, "Join"), (server.three, "Join"), (server.one, "Start")):
            await who.click(lobby, label=label)
        return self._in_order(server.one, server.two, server.three)

    def _in_order(self, *players):
        query = "SELECT user_id FROM match_seats WHERE match_id = (SELECT max(id) FROM matches) ORDER BY seat"
        return sorted(players, key=lambda each: self.server.sql(query).index((each.id,)))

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
        self.arrange("ACSTXYZ", "DGOQUVW")
        return self._in_order(server.one, server.two)
