BEGIN TRANSACTION;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, changed REAL NOT NULL,
    record TEXT NOT NULL, bots TEXT NOT NULL, links TEXT NOT NULL
);
INSERT INTO "tables" VALUES('b58b5c7d0513f3e3',2,1.798551066015528202e+09,'{"boardgames": 1, "game": "taki", "options": {"seats": 4, "edition": "house", "super_taki": "choose", "after_plus": "same-color", "plus_three": "others", "free_draw": false, "rounds": 6, "hand_size": 8, "last_card": "call", "scoring": "points", "card_points": {"+2": 10, "stop": 10, "dir": 10, "+": 10, "taki": 10, "color": 10, "super": 10, "king": 10, "wild": 10, "+3": 10, "breaker": 10}}, "seed": 6175016900202953, "position": "r5 r6 / r3 y8 / g1 g3 / b1 b3 | r7 | g9 g3 g7 y5 r9 b8 r8 b6 gtaki y5 bstop r7 g5 y1 wild b+ g8 color gdir g9 ystop ystop g5 g1 r+ b6 color wild b+2 rtaki y9 g+ y6 y7 ydir b4 r1 rtaki y7 b3 btaki king b5 g8 y+2 y6 bdir b7 b+ y1 super btaki ydir super y9 b9 gdir gstop r+ rstop rstop r6 r+2 rdir g7 g+2 b5 y+ r3 y+ ytaki g4 y3 r5 r8 g6 bdir r4 b1 b9 gstop r9 b+2 g+2 y8 b7 rdir king r4 y+2 bstop y4 r1 g4 b8 y3 y4 g+ gtaki ytaki g6 b4 r+2 | 0", "players": ["Ada", "Bea", "Cy", "Dan"], "max_moves": 5000, "moves": ["r5!"], "outcome": {"scores": [0, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333], "reason": "resignation", "points": null}}','[null, null, null, null]','{"xV8GgXUptoIn0I_lPSVROqG5": {"role": "me", "seats": [0], "opened": true, "sequel": "SBJsOrq2WMWH3uCXdrWieL4x"}, "T90EgHEjvpPBLPuoB7pJsQwn": {"role": "invitation", "seats": [1], "opened": true, "sequel": "YY8I6_CYhWtMCr6IJGcftcZQ"}, "w_pDjJm5GzqX94JFogh3H1wu": {"role": "invitation", "seats": [2], "opened": true, "sequel": "xdnwMCuHwH6aGzt2j33Jp3XX"}, "z3XAJgz0ROK3MQQKXNleeRFy": {"role": "invitation", "seats": [3], "opened": false, "sequel": null}, "fo3vDT2lCqMyktd7T1e1mh5C": {"role": "spectator", "seats": [], "opened": false, "sequel": "4_MPWNezHCf00lXMu8aPzigg"}, "YY8I6_CYhWtMCr6IJGcftcZQ": {"role": "friend", "seats": [1], "opened": true, "sequel": "tHIs7aFAfIE0ZW9-CdilmIcO"}, "xdnwMCuHwH6aGzt2j33Jp3XX": {"role": "friend", "seats": [2], "opened": true, "sequel": null}}');
INSERT INTO "tables" VALUES('921bbc6cb91b1a18',0,1.79855106601094675059e+09,'{"boardgames": 1, "game": "taki", "options": {"seats": 4, "edition": "house", "super_taki": "choose", "after_plus": "same-color", "plus_three": "others", "free_draw": false, "rounds": 6, "hand_size": 8, "last_card": "call", "scoring": "points", "card_points": {"+2": 10, "stop": 10, "dir": 10, "+": 10, "taki": 10, "color": 10, "super": 10, "king": 10, "wild": 10, "+3": 10, "breaker": 10}}, "seed": 1618843362214965, "players": ["Dan", "Ada", "Bea", "Cy"], "max_moves": 5000, "moves": []}','[null, null, null, null]','{"SBJsOrq2WMWH3uCXdrWieL4x": {"role": "me", "seats": [1], "opened": true, "sequel": null}, "XjSvG-yefQNmHLNgyoTuKGSl": {"role": "invitation", "seats": [3], "opened": false, "sequel": null}, "MJ8OlgyCdhIopKntmH6w7UdS": {"role": "invitation", "seats": [0], "opened": false, "sequel": null}, "4_MPWNezHCf00lXMu8aPzigg": {"role": "spectator", "seats": [], "opened": false, "sequel": null}, "tHIs7aFAfIE0ZW9-CdilmIcO": {"role": "friend", "seats": [2], "opened": true, "sequel": null}}');
INSERT INTO "tables" VALUES('1a50d57707692d19',0,1.79855106608508920665e+09,'{"boardgames": 1, "game": "tak", "options": {"size": 3, "komi": 0, "stones": 10, "capstones": 0, "opening": "swap", "repetitions": null, "no_progress": null}, "seed": 2046802126427164, "players": ["Alice", "Bob"], "max_moves": 5000, "tags": [["Size", "3"], ["Player1", "Alice"], ["Player2", "Bob"]], "moves": ["a3", "a1", "b1", "b3", "c1"], "declared": "R-0", "outcome": {"scores": [1, 0], "reason": "road", "points": [16, 0]}}','[null, "engine:level=1,time=3"]','{"xCnXoxbWRV-IKdKr1yWm0LdB": {"role": "me", "seats": [0], "opened": true, "sequel": null}, "YgfAfpWOpMNQ5URTfa2SVueS": {"role": "spectator", "seats": [], "opened": false, "sequel": null}}');
INSERT INTO "tables" VALUES('4ca259f30f4896bb',1,1.7985510661081593037e+09,'{"boardgames": 1, "game": "achi", "options": {"jump": false, "center_required": false, "diagonal_wins": true, "blocked": "pass", "center_opening": true, "movement": "lines", "misere": false, "repetitions": 3, "tokens": 4}, "seed": 2394343750316993, "players": ["", ""], "moves": ["b2"]}','[null, null]','{"Tui-tjtnkQIEV62QcaiGMLlV": {"role": "me", "seats": [0], "opened": true, "sequel": null}, "H0LQ4HK9MzcpCKvvaxhiENsR": {"role": "friend", "seats": [1], "opened": false, "sequel": null}, "h-z6xHaBmkRgB4Bf9jpUC0Bn": {"role": "spectator", "seats": [], "opened": false, "sequel": null}}');
CREATE TABLE tokens (
    token TEXT PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('xV8GgXUptoIn0I_lPSVROqG5','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('T90EgHEjvpPBLPuoB7pJsQwn','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('w_pDjJm5GzqX94JFogh3H1wu','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('z3XAJgz0ROK3MQQKXNleeRFy','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('fo3vDT2lCqMyktd7T1e1mh5C','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('YY8I6_CYhWtMCr6IJGcftcZQ','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('SBJsOrq2WMWH3uCXdrWieL4x','921bbc6cb91b1a18');
INSERT INTO "tokens" VALUES('XjSvG-yefQNmHLNgyoTuKGSl','921bbc6cb91b1a18');
INSERT INTO "tokens" VALUES('MJ8OlgyCdhIopKntmH6w7UdS','921bbc6cb91b1a18');
INSERT INTO "tokens" VALUES('4_MPWNezHCf00lXMu8aPzigg','921bbc6cb91b1a18');
INSERT INTO "tokens" VALUES('tHIs7aFAfIE0ZW9-CdilmIcO','921bbc6cb91b1a18');
INSERT INTO "tokens" VALUES('xdnwMCuHwH6aGzt2j33Jp3XX','b58b5c7d0513f3e3');
INSERT INTO "tokens" VALUES('xCnXoxbWRV-IKdKr1yWm0LdB','1a50d57707692d19');
INSERT INTO "tokens" VALUES('YgfAfpWOpMNQ5URTfa2SVueS','1a50d57707692d19');
INSERT INTO "tokens" VALUES('Tui-tjtnkQIEV62QcaiGMLlV','4ca259f30f4896bb');
INSERT INTO "tokens" VALUES('H0LQ4HK9MzcpCKvvaxhiENsR','4ca259f30f4896bb');
INSERT INTO "tokens" VALUES('h-z6xHaBmkRgB4Bf9jpUC0Bn','4ca259f30f4896bb');
CREATE TABLE visits (
    visitor TEXT NOT NULL, token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE,
    PRIMARY KEY (visitor, token)
);
INSERT INTO "visits" VALUES('ada','xV8GgXUptoIn0I_lPSVROqG5');
INSERT INTO "visits" VALUES('bea','YY8I6_CYhWtMCr6IJGcftcZQ');
INSERT INTO "visits" VALUES('cy','xdnwMCuHwH6aGzt2j33Jp3XX');
INSERT INTO "visits" VALUES('paster','xCnXoxbWRV-IKdKr1yWm0LdB');
INSERT INTO "visits" VALUES('waiter','Tui-tjtnkQIEV62QcaiGMLlV');
COMMIT;
PRAGMA user_version = 1;
