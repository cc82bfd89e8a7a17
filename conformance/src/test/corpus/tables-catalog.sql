-- troupe
-- Schemas
CREATE SCHEMA shop;
----

-- troupe
CREATE SCHEMA SHOP;
----
ERROR SCHEMA_ALREADY_EXISTS

-- troupe
CREATE TABLE t AS SELECT 'default' AS home;
----

-- troupe
CREATE TEMPORARY VIEW early AS SELECT * FROM t;
----

-- troupe
CREATE VIEW v AS SELECT * FROM t;
----

-- troupe
CREATE VIEW doomed AS SELECT * FROM early;
----
ERROR INVALID_QUERY

-- troupe
SET current_schema = shop;
----

-- troupe
CREATE TABLE t AS SELECT 'shop' AS home;
----

-- troupe
SELECT shop.t.home, v.home, early.home FROM t, default.v, early;
----
shop	default	default

-- troupe
SELECT current_schema();
----
shop

-- troupe
SHOW TABLES LIKE 't*|x';
----
shop	t	false

-- troupe
SHOW VIEWS IN default 'v';
----
default	v	false

-- troupe
USE nowhere;
----
ERROR SCHEMA_NOT_FOUND

-- troupe
CREATE TABLE `../t` (k INT);
----
ERROR INVALID_PARAMETER_VALUE

-- troupe
USE default;
----

-- troupe
DROP SCHEMA shop;
----
ERROR SCHEMA_NOT_EMPTY

-- troupe
DROP SCHEMA shop CASCADE;
----

-- troupe
SHOW SCHEMAS;
----
default

-- troupe
-- Layouts and colocate groups
CREATE TABLE a (k INT NOT NULL, c character varying(3), x double precision) WITH (orientation=row, compression=no, colocate_with='g') DISTRIBUTE BY HASH(k);
----

-- troupe
CREATE TABLE b (k BIGINT) DISTRIBUTE BY HASH(k) BUCKETS 12 PROPERTIES ("colocate_with" = "g");
----

-- troupe
CREATE TABLE c (k INT) CLUSTERED BY (k) INTO 6 BUCKETS TBLPROPERTIES ('colocate_with' = 'g');
----
ERROR INVALID_TABLE_DEFINITION

-- troupe
CREATE TABLE c (k STRING) DISTRIBUTE BY HASH(k) WITH (colocate_with = g);
----
ERROR INVALID_TABLE_DEFINITION

-- troupe
ALTER TABLE b DISTRIBUTE BY REPLICATION;
----
ERROR INVALID_TABLE_DEFINITION

-- troupe
INSERT INTO a (k) VALUES (1), (NULL);
----
ERROR NOT_NULL_ASSERT_VIOLATION

-- troupe
INSERT INTO a SELECT id, id % 3, id FROM range(6);
----

-- troupe
INSERT INTO b VALUES (1), (2), (2), (9), (NULL);
----

-- troupe
ALTER TABLE a SET TBLPROPERTIES ('colocate_with' = '');
----

-- troupe
ALTER TABLE a DISTRIBUTE BY HASH(c) INTO 2 BUCKETS;
----

-- troupe
SELECT k, c FROM a JOIN b USING (k) WHERE c IN ('1', '2');
----
1	1
2	2
2	2

-- troupe
INSERT OVERWRITE b SELECT k + 1 FROM b WHERE k < 9;
----

-- troupe
SELECT * FROM b WHERE k = 3;
----
3
3

-- troupe
-- Dynamic overwriting. An empty string is a partition of its own.
CREATE TABLE p (n INT) PARTITIONED BY (s STRING);
----

-- troupe
INSERT INTO p VALUES (1, ''), (2, NULL), (3, 'a/b=c'), (4, '..');
----

-- troupe
SET troupe.table.dynamic-overwrite = true;
----
troupe.table.dynamic-overwrite	true

-- troupe
INSERT OVERWRITE p VALUES (5, ''), (6, 'a/b=c');
----

-- troupe
SELECT * FROM p;
----
2	NULL
4	..
5	(empty)
6	a/b=c

-- troupe
-- A user's own files
CREATE TABLE own LOCATION '${dir}/own' AS SELECT 1 AS n;
----

-- troupe
INSERT INTO own VALUES (2);
----

-- troupe
TRUNCATE TABLE own;
----
ERROR UNSUPPORTED_FEATURE

-- troupe
DROP TABLE own;
----

-- troupe
SELECT * FROM orc.`${dir}/own`;
----
1
2

-- troupe
-- Statistics
CREATE TABLE s (n INT, w STRING);
----

-- troupe
INSERT INTO s VALUES (1, 'aa'), (2, 'aa'), (NULL, 'bbbb');
----

-- troupe
INSERT INTO s VALUES (2, 'cccc');
----

-- troupe
SHOW COLUMN_STATS s;
----
s.n	int	4	1	2	1	2	8.0	1, 1, 1, 2, 2, 2, 2, 2, 2	2: 2, 1: 1
s.w	string	4	0	3	aa	cccc	3.0	NULL	aa: 2, bbbb: 1, cccc: 1

-- troupe
DROP STATS s(w);
----

-- troupe
SHOW STATS s;
----
s.*	NULL	4	NULL	NULL	NULL	NULL	NULL
s.n	int	4	1	2	1	2	8.0

-- troupe
DROP STATS default.*;
----

-- troupe
SHOW COLUMN_STATS ALL;
----

-- troupe
CREATE STATS s(n) WITH FULLSCAN;
----

-- troupe
CREATE STATS IF NOT EXISTS ALL WITH 0.01 RATIO 40000000 ROWS;
----

-- troupe
SHOW STATS s(w);
----
s.*	NULL	4	NULL	NULL	NULL	NULL	NULL
s.w	string	4	0	3	aa	cccc	3.0

-- troupe
CREATE STATS s(nn) WITH SAMPLE;
----
ERROR UNRESOLVED_COLUMN

-- A LOCATION that does not exist yet, and one that is a pattern
-- troupe
CREATE TABLE fresh (n INT, c CHAR(2)) PARTITIONED BY (p INT) LOCATION '${dir}/fresh';
----

-- troupe
INSERT INTO fresh VALUES (1, 'a', 7), (2, 'b', 8);
----

-- troupe
SELECT n, length(c), p FROM fresh WHERE p = 8;
----
2	2	8

-- troupe
CREATE TABLE pattern LOCATION '${dir}/ow*';
----

-- troupe
INSERT INTO pattern VALUES (3);
----
ERROR UNSUPPORTED_FEATURE
