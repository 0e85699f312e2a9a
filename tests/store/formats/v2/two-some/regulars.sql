PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE regulars (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB);
INSERT INTO "regulars" VALUES(1,CAST('{"last_table":{"players":[{"name":"Ann","alias":"Tiger","clip":"","spellings":[]},{"name":"Ben","alias":"Penguin","clip":"","spellings":[]},{"name":"Cat","alias":"Dolphin","clip":"","spellings":[]},{"name":"Dev","alias":"Elephant","clip":"","spellings":[]}],"reach":{"voice":true,"microphone":false,"phones":[],"buttons":[],"brief":false},"teams":[["Ann","Ben"],["Cat","Dev"]]},"titles":[{"game":"two-some","group":["Ann","Ben","Cat","Dev"],"holders":["Ann","Ben"]}]}' AS BLOB));
COMMIT;
