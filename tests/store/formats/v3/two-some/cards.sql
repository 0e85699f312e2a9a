PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
        turn INTEGER PRIMARY KEY AUTOINCREMENT,
        shelf TEXT NOT NULL, id TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (shelf, id)
    );
INSERT INTO "cards" VALUES(1,'heard','a748d29a98',CAST('{"type":"quirk","text":"fighting to pay the bill","rating":"green","theme":"money"}' AS BLOB));
INSERT INTO "cards" VALUES(2,'heard','55f373031f',CAST('{"type":"quirk","text":"disagreeing with the navigation system","rating":"green","theme":"directions"}' AS BLOB));
INSERT INTO "cards" VALUES(3,'heard','f657e6498a',CAST('{"type":"quirk","text":"sneaking ahead by an episode","rating":"green","theme":"stories"}' AS BLOB));
INSERT INTO "cards" VALUES(4,'heard','e91cc21d36',CAST('{"type":"quirk","text":"throwing rubbish into a distant bin","rating":"green","theme":"sport"}' AS BLOB));
INSERT INTO "cards" VALUES(5,'heard','f0a2c3cf71',CAST('{"type":"quirk","text":"defending lunch from seagulls","rating":"green","theme":"animals"}' AS BLOB));
INSERT INTO "cards" VALUES(6,'heard','6f07f6e359',CAST('{"type":"quirk","text":"suffering bravely in smart shoes","rating":"green","theme":"style"}' AS BLOB));
INSERT INTO "cards" VALUES(7,'heard','028ce20326',CAST('{"type":"quirk","text":"opening a stubborn jar","rating":"green","theme":"fixing"}' AS BLOB));
INSERT INTO "cards" VALUES(8,'heard','8ad3eb7fae',CAST('{"type":"quirk","text":"producing a snack in an emergency","rating":"green","theme":"snacks"}' AS BLOB));
INSERT INTO "cards" VALUES(9,'heard','3b4057847c',CAST('{"type":"quirk","text":"watching the scary bits without hiding","rating":"green","theme":"stories"}' AS BLOB));
INSERT INTO "cards" VALUES(10,'heard','7afafaef68',CAST('{"type":"quirk","text":"guessing a gift by shaking it","rating":"green","theme":"celebrations"}' AS BLOB));
INSERT INTO "cards" VALUES(11,'heard','ee75550ecf',CAST('{"type":"quirk","text":"green quirk 2","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(12,'heard','fbe4f8f24a',CAST('{"type":"quirk","text":"green quirk 8","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(13,'banned','ee75550ecf',CAST('{"type":"quirk","text":"green quirk 2","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(14,'heard','571d55d72c',CAST('{"type":"quirk","text":"green quirk 7","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(15,'heard','ee6572e188',CAST('{"type":"quirk","text":"green quirk 1","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(16,'heard','74d0445b9a',CAST('{"type":"quirk","text":"green quirk 9","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(17,'heard','7ad20a6ab9',CAST('{"type":"quirk","text":"green quirk 3","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(18,'guests','b4169575d5',CAST('{"card":{"type":"quirk","text":"keeping an old save","rating":"green"},"by":"Anne","keep":true,"author":"6a1782f74b2a"}' AS BLOB));
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',18);
COMMIT;
