"""What a list or an invitation says about a table. It holds no secret, and replays no move."""

from typing import Any

from boardgames.core.outcome import Outcome
from boardgames.records.json_format import game_in
from boardgames.render.wording import describe_outcome
from boardgames.web.catalog import Catalog, title_of
from boardgames.web.names import players_at, shown_names
from boardgames.web.rules import unusual_rules
from boardgames.web.scenes import GameScene
from boardgames.web.stored_table import StoredTable


def summary(table: StoredTable, token: str, catalog: Catalog) -> dict[str, Any]:
    record, link = table.record, table.links[token]
    players = players_at(record["players"], table.credits, len(record["moves"]))
    facts = {
        "token": token,
        "changed": table.changed,
        "role": link.role,
        "seats": link.claims,
        "game": record["game"],
        "title": title_of(record["game"]),
        "players": players,
        "names": players,
        "moves": len(record["moves"]),
        "over": table.is_over,
        "player": None if table.is_over else table.details["player"],
        "isSupplied": table.details["is_supplied"],
        "unusualRules": [],
        "result": None,
    }
    try:
        game = game_in(record)
        names = shown_names(players, game, GameScene(game).bots)
        outcome = record.get("outcome")
        return facts | {
            "title": title_of(catalog.name_of(game)),
            "names": names,
            "unusualRules": unusual_rules(game),
            "result": outcome and describe_outcome(game, Outcome(**outcome), names),
        }
    except Exception:  # The game's code may have changed in any way.
        return facts | {"isBroken": True}
