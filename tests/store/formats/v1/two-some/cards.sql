PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
        turn INTEGER PRIMARY KEY AUTOINCREMENT,
        shelf TEXT NOT NULL, id TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (shelf, id)
    );
INSERT INTO "cards" VALUES(1,'heard','b6c3bb65ea',CAST('{"type":"quirk","text":"green quirk 14","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(2,'heard','571d55d72c',CAST('{"type":"quirk","text":"green quirk 7","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(3,'banned','b6c3bb65ea',CAST('{"type":"quirk","text":"green quirk 14","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(4,'heard','97b5203f7d',CAST('{"type":"quirk","text":"green quirk 11","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(5,'heard','dab86db137',CAST('{"type":"quirk","text":"green quirk 15","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(6,'heard','dcb5809068',CAST('{"type":"quirk","text":"green quirk 0","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(7,'heard','7ad20a6ab9',CAST('{"type":"quirk","text":"green quirk 3","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(8,'guests','b4169575d5',CAST('{"card":{"type":"quirk","text":"keeping an old save","rating":"green"},"by":"Ann","keep":true}' AS BLOB));
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',8);
COMMIT;
