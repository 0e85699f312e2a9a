PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
        turn INTEGER PRIMARY KEY AUTOINCREMENT,
        shelf TEXT NOT NULL, id TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (shelf, id)
    );
INSERT INTO "cards" VALUES(2,'heard','fa36f788a9',CAST('{"type":"question","text":"green question 3","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(4,'heard','32e5c403cb',CAST('{"type":"question","text":"green question 7","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(5,'heard','6f95056e7c',CAST('{"type":"question","text":"green question 0","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(6,'heard','bdb1875e4c',CAST('{"type":"question","text":"green question 10","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(7,'heard','48856b3bb4',CAST('{"type":"question","text":"green question 12","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(8,'heard','745fc35eca',CAST('{"type":"challenge","text":"green challenge 13","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(9,'heard','47f45dcd4d',CAST('{"type":"challenge","text":"green challenge 15","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(10,'heard','e1a37e0e39',CAST('{"type":"challenge","text":"green challenge 3","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(11,'heard','e7d139b084',CAST('{"type":"challenge","text":"green challenge 11","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(12,'heard','699182a558',CAST('{"type":"question","text":"green question 14","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(13,'heard','6155bb3468',CAST('{"type":"challenge","text":"green challenge 4","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(14,'heard','4c2171a6b2',CAST('{"type":"challenge","text":"green challenge 9","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(15,'heard','55a50e8cc5',CAST('{"type":"challenge","text":"green challenge 2","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(16,'heard','3bdd84fe39',CAST('{"type":"challenge","text":"green challenge 12","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(17,'banned','699182a558',CAST('{"type":"question","text":"green question 14","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(18,'heard','a2d6338b70',CAST('{"type":"question","text":"green question 8","rating":"green"}' AS BLOB));
INSERT INTO "cards" VALUES(19,'guests','b4169575d5',CAST('{"card":{"type":"quirk","text":"keeping an old save","rating":"green"},"by":"Ann","keep":true}' AS BLOB));
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',19);
COMMIT;
