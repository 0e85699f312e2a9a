PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE regulars (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB);
INSERT INTO "regulars" VALUES(1,CAST('{"last_table":{"players":[{"name":"6a1782f74b2a","alias":"Tiger","clip":"","spellings":[]},{"name":"4d043921e994","alias":"Penguin","clip":"","spellings":[]},{"name":"ecddd8924bb1","alias":"Dolphin","clip":"","spellings":[]},{"name":"de7603e9fb82","alias":"Elephant","clip":"","spellings":[]}],"reach":{"voice":true,"microphone":false,"phones":[],"buttons":[],"brief":false},"teams":[["6a1782f74b2a","4d043921e994"],["ecddd8924bb1","de7603e9fb82"]]},"titles":[{"game":"two-some","group":["6a1782f74b2a","4d043921e994","ecddd8924bb1","de7603e9fb82"],"holders":["6a1782f74b2a","4d043921e994"]}],"people":{"names":{"6a1782f74b2a":"Ann","4d043921e994":"Ben","ecddd8924bb1":"Cat","de7603e9fb82":"Dev"}}}' AS BLOB));
COMMIT;
