BEGIN TRANSACTION;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, changed REAL NOT NULL,
    record TEXT NOT NULL, bots TEXT NOT NULL, links TEXT NOT NULL
);
INSERT INTO "tables" VALUES('4a1f4df685e8b763',1,1.7982826902003161907e+09,'{"boardgames": 1, "game": "taki", "options": {"seats": 3, "edition": "house", "super_taki": "choose", "after_plus": "same-color", "plus_three": "others", "free_draw": false, "rounds": 6, "hand_size": 8, "last_card": "call", "scoring": "points", "card_points": {"+2": 10, "stop": 10, "dir": 10, "+": 10, "taki": 10, "color": 10, "super": 10, "king": 10, "wild": 10, "+3": 10, "breaker": 10}}, "seed": 5758389572531619, "players": ["Ada", "", "planner"], "max_moves": 5000, "moves": ["y1"]}','[null, null, "planner"]','{"fAVtlx_k2ZfhFD6uO1bg5Sx2": {"role": "me", "seats": [0], "opened": false, "sequel": null}, "v3EFO9av_3ZQSYqCk1jtI7dj": {"role": "invitation", "seats": [1], "opened": false, "sequel": null}, "dm_MhyzsuTq5MYJxAFnavI1T": {"role": "spectator", "seats": [], "opened": false, "sequel": null}}');
CREATE TABLE tokens (
    token TEXT PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('fAVtlx_k2ZfhFD6uO1bg5Sx2','4a1f4df685e8b763');
INSERT INTO "tokens" VALUES('v3EFO9av_3ZQSYqCk1jtI7dj','4a1f4df685e8b763');
INSERT INTO "tokens" VALUES('dm_MhyzsuTq5MYJxAFnavI1T','4a1f4df685e8b763');
CREATE TABLE visits (
    visitor TEXT NOT NULL, token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE,
    PRIMARY KEY (visitor, token)
);
INSERT INTO "visits" VALUES('visitor','fAVtlx_k2ZfhFD6uO1bg5Sx2');
COMMIT;
PRAGMA user_version = 1;
