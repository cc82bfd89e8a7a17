-- troupe: Spark's own tables cannot change rows, so these answers are worked out from the statements.
CREATE TABLE stock (id INT NOT NULL, shop STRING, n BIGINT) USING orc PARTITIONED BY (n) CLUSTERED BY (id) INTO 2 BUCKETS;
----

INSERT INTO stock VALUES (1, 'a', 9007199254740993), (2, 'a', NULL), (3, 'b', 30), (4, 'b', 40), (5, NULL, 50);
----

DELETE FROM stock WHERE n = 40;
----

UPDATE stock s SET n = n / 4, s.shop = 'c' WHERE id IN (SELECT min(id) FROM stock WHERE n < 100);
----

SELECT * FROM stock;
----
1	a	9007199254740993
2	a	NULL
3	c	7
5	NULL	50

UPDATE stock SET n = 60 div (id - 1) WHERE id > 1 AND shop = 'a';
----

UPDATE stock SET id = NULL WHERE id = 3;
----
ERROR

UPDATE stock SET n = 'many';
----
ERROR

UPDATE stock SET n = 1, N = 2;
----
ERROR COLUMN_ALREADY_EXISTS

DELETE FROM stock WHERE id = 99;
----

MERGE INTO stock USING (VALUES (2, 1), (2, 2)) AS s(id, n) ON stock.id = s.id WHEN MATCHED THEN UPDATE SET n = s.n;
----
ERROR

SELECT * FROM stock;
----
1	a	9007199254740993
2	a	60
3	c	7
5	NULL	50

MERGE INTO stock t USING (VALUES (2, 1), (3, 0), (6, 6), (7, 0), (8, 80)) AS s(id, n) ON t.id = s.id
WHEN MATCHED AND s.n = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET n = t.n + s.n
WHEN NOT MATCHED AND n > 10 THEN INSERT VALUES (id, 'big', n)
WHEN NOT MATCHED AND n > 0 THEN INSERT (id, n) VALUES (id, n)
WHEN NOT MATCHED BY SOURCE AND n < 100 THEN UPDATE SET n = -n;
----

SELECT * FROM stock;
----
1	a	9007199254740993
2	a	61
5	NULL	-50
6	NULL	6
8	big	80

MERGE INTO stock USING (SELECT id + 7 id, 'new' shop, id n FROM range(9) ORDER BY id LIMIT 3) source ON stock.id = source.id
WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
----

MERGE INTO stock USING (VALUES (1), (1), (2)) AS gone(id) ON stock.id = gone.id WHEN MATCHED THEN DELETE;
----

MERGE INTO stock USING (VALUES (5), (5), (10)) AS s(id) ON stock.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (id);
----

SELECT * FROM stock;
----
10	NULL	NULL
5	NULL	-50
6	NULL	6
7	new	0
8	new	1
9	new	2

-- A random source is drawn once: each of its rows is either matched or inserted.
CREATE TABLE tally USING orc AS SELECT id, 0 hits FROM range(0, 40, 2);
----

MERGE INTO tally USING (SELECT id FROM range(40) ORDER BY rand() LIMIT 20) s ON tally.id = s.id
WHEN MATCHED THEN UPDATE SET hits = 1 WHEN NOT MATCHED THEN INSERT VALUES (id, 1);
----

SELECT sum(hits), count_if(id % 2 = 0), count(*) - count(DISTINCT id) FROM tally;
----
20	20	0

-- So is one whose rows LIMIT picks.
MERGE INTO tally USING (SELECT id FROM range(0, 600000, 10000) UNION ALL SELECT id FROM range(1, 10) LIMIT 7) s ON tally.id = s.id
WHEN MATCHED THEN UPDATE SET hits = 100 WHEN NOT MATCHED THEN INSERT VALUES (id, 100);
----

SELECT count_if(hits = 100), count(*) - count(DISTINCT id) FROM tally;
----
7	0

MERGE INTO tally USING range(5) s ON tally.id = s.id AND s.id IN (SELECT id FROM tally LIMIT 3) WHEN MATCHED THEN DELETE;
----
ERROR INVALID_QUERY

MERGE INTO tally USING range(5) s ON tally.id = s.id AND rand() < 0.5 WHEN MATCHED THEN DELETE;
----
ERROR INVALID_QUERY

MERGE INTO tally USING (SELECT id FROM range(50) ORDER BY id LIMIT 5) s ON tally.id = s.id AND s.id >= (SELECT min(id) FROM tally)
WHEN MATCHED THEN DELETE;
----

SELECT count(*) FROM tally WHERE id < 5;
----
0

DELETE FROM tally;
----

SELECT count(*) FROM tally;
----
0

CREATE TABLE parent (id INT PRIMARY KEY);
----

CREATE TABLE child (parent INT REFERENCES parent);
----

INSERT INTO parent VALUES (1), (2), (3);
----

INSERT INTO child VALUES (1);
----

DELETE FROM parent WHERE id = 1;
----
ERROR FOREIGN_KEY_VIOLATION

UPDATE parent SET id = 2 WHERE id = 3;
----
ERROR

UPDATE parent SET id = 5 - id WHERE id > 1;
----

SELECT * FROM parent;
----
1
2
3

UPDATE parent SET id = row_number() OVER (ORDER BY id) WHERE id > 1;
----
ERROR INVALID_QUERY

DELETE FROM parent WHERE id IN (SELECT 1 + rank() OVER (ORDER BY id) FROM range(1));
----

WITH gone AS (SELECT 3 AS id) DELETE FROM parent WHERE id IN (SELECT id FROM gone);
----

WITH few AS (SELECT id FROM range(4, 9) ORDER BY id LIMIT 1) MERGE INTO parent USING few ON parent.id = few.id
WHEN NOT MATCHED THEN INSERT *;
----

WITH low AS (SELECT 3 AS id) UPDATE parent SET id = (SELECT id FROM low) WHERE id > (SELECT id FROM low);
----

-- The copy has no rows and no keys.
CREATE TABLE twin LIKE parent;
----

INSERT INTO twin SELECT id FROM parent UNION ALL SELECT 1;
----

SELECT id FROM twin;
----
1
1
3
