-- Joins over tables whose layouts match, or only seem to.
CREATE TABLE a6 (k INT, v INT) USING orc CLUSTERED BY (k) INTO 6 BUCKETS;
----

INSERT INTO a6 VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (5, 50), (7, 70), (8, 10), (11, 20), (13, 3), (NULL, 1), (NULL, NULL);
----

CREATE TABLE plain (k INT, v INT) USING orc;
----

INSERT INTO plain VALUES (1, 10), (2, 21), (2, 22), (4, 40), (7, 7), (8, 11), (10, 1), (13, 13), (17, 2), (20, 2), (NULL, 1);
----

CREATE TABLE wide6 USING orc CLUSTERED BY (k) INTO 6 BUCKETS AS SELECT CAST(k AS BIGINT) k, v FROM plain;
----

CREATE TABLE b4 USING orc CLUSTERED BY (k) INTO 4 BUCKETS AS SELECT * FROM plain;
----

CREATE TABLE b8 USING orc CLUSTERED BY (k) INTO 8 BUCKETS AS SELECT * FROM a6;
----

CREATE TABLE b16 USING orc CLUSTERED BY (k) INTO 16 BUCKETS AS SELECT * FROM plain;
----

CREATE TABLE byv USING orc CLUSTERED BY (v) INTO 6 BUCKETS AS SELECT * FROM plain;
----

CREATE TABLE kv USING orc CLUSTERED BY (k, v) INTO 6 BUCKETS AS SELECT * FROM a6;
----

CREATE TABLE vk USING orc CLUSTERED BY (v, k) INTO 6 BUCKETS AS SELECT * FROM a6;
----

-- Integers of different widths hash alike.
SELECT a.k, a.v, b.v FROM a6 a JOIN wide6 b ON a.k = b.k;
----
1	10	10
13	3	13
2	20	21
2	20	22
2	21	21
2	21	22
7	70	7
8	10	11

-- Counts that are multiples, of which three nodes divide none.
SELECT x.k, x.v, y.v, z.v FROM b4 x JOIN b8 y ON x.k = y.k JOIN b16 z ON z.k = y.k;
----
1	10	10	10
13	13	3	13
2	21	20	21
2	21	20	22
2	21	21	21
2	21	21	22
2	22	20	21
2	22	20	22
2	22	21	21
2	22	21	22
7	7	70	7
8	11	10	11

SELECT y.k, z.k FROM b8 y FULL JOIN b16 z ON z.k = y.k;
----
1	1
11	NULL
13	13
2	2
2	2
2	2
2	2
3	NULL
5	NULL
7	7
8	8
NULL	10
NULL	17
NULL	20
NULL	4
NULL	NULL
NULL	NULL
NULL	NULL

-- Counts that are not.
SELECT a.k, a.v, b.v FROM a6 a JOIN b4 b ON a.k = b.k;
----
1	10	10
13	3	13
2	20	21
2	20	22
2	21	21
2	21	22
7	70	7
8	10	11

-- Both bucket columns are join keys, but not of each other.
SELECT a.k, a.v FROM a6 a JOIN byv b ON a.k = b.k AND a.v = b.v;
----
1	10
2	21

SELECT a.k, b.k FROM a6 a JOIN byv b ON a.k = b.v;
----
1	10
1	NULL
11	8
13	13
2	17
2	17
2	20
2	20
7	7

SELECT x.k, x.v FROM kv x JOIN vk y ON x.k = y.k AND x.v = y.v;
----
1	10
11	20
13	3
2	20
2	21
5	50
7	70
8	10

SELECT x.k, x.v FROM kv x JOIN vk y ON x.k <=> y.v AND x.v <=> y.k;
----
NULL	NULL

-- Only one of two bucket columns is a key.
SELECT x.k, y.k FROM kv x JOIN kv y ON x.v = y.v;
----
1	1
1	8
11	11
11	2
13	13
2	11
2	2
2	2
5	5
7	7
8	1
8	8
NULL	NULL

SELECT k, count(*) FROM kv GROUP BY k;
----
1	1
11	1
13	1
2	2
3	1
5	1
7	1
8	1
NULL	2

-- A function of the bucket column is not the bucket column.
SELECT a.k, b.k FROM a6 a JOIN wide6 b ON a.k + 1 = b.k;
----
1	2
1	2
3	4
7	8

SELECT t.k, b.v FROM (SELECT k * 2 AS k FROM a6) t JOIN wide6 b ON t.k = b.k;
----
10	1
2	21
2	22
4	40
4	40

-- NULL has a bucket too.
SELECT a.v, b.v FROM a6 a JOIN wide6 b ON a.k <=> b.k WHERE a.k IS NULL;
----
1	1
NULL	1

SELECT a.v, p.v FROM a6 a JOIN plain p ON a.k <=> p.k;
----
1	1
10	10
10	11
20	21
20	22
21	21
21	22
3	13
70	7
NULL	1

-- Rows that are routed to an empty or a pruned bucket.
SELECT p.k, a.v FROM (SELECT * FROM b8 WHERE k = 7) a RIGHT JOIN plain p ON a.k = p.k;
----
1	NULL
10	NULL
13	NULL
17	NULL
2	NULL
2	NULL
20	NULL
4	NULL
7	70
8	NULL
NULL	NULL

SELECT p.k, a.k FROM (SELECT * FROM a6 WHERE k IN (3, 13)) a FULL JOIN wide6 p ON a.k = p.k;
----
1	NULL
10	NULL
13	13
17	NULL
2	NULL
2	NULL
20	NULL
4	NULL
7	NULL
8	NULL
NULL	3
NULL	NULL

SELECT k FROM plain p WHERE NOT EXISTS (SELECT 1 FROM a6 a WHERE a.k = p.k AND a.k = 2);
----
1
10
13
17
20
4
7
8
NULL

SELECT k, v FROM a6 a LEFT SEMI JOIN wide6 b ON a.k = b.k AND a.v < b.v;
----
13	3
2	20
2	21
8	10

SELECT k, coalesce(k IN (SELECT k FROM wide6), false), EXISTS (SELECT 1 FROM plain p WHERE p.k = a.k) FROM a6 a;
----
1	true	true
11	false	false
13	true	true
2	true	true
2	true	true
3	false	false
5	false	false
7	true	true
8	true	true
NULL	false	false
NULL	false	false

-- The key of a padded side is NULL in any bucket.
SELECT b.k, count(*) FROM a6 a LEFT JOIN wide6 b ON a.k = b.k GROUP BY b.k;
----
1	1
13	1
2	4
7	1
8	1
NULL	5

SELECT a.k, count(*) FROM a6 a FULL JOIN wide6 b ON a.k = b.k GROUP BY a.k;
----
1	1
11	1
13	1
2	4
3	1
5	1
7	1
8	1
NULL	7

SELECT a.k, b.k, c.v FROM a6 a LEFT JOIN wide6 b ON a.k = b.k JOIN a6 c ON b.k <=> c.k;
----
1	1	10
11	NULL	1
11	NULL	NULL
13	13	3
2	2	20
2	2	20
2	2	20
2	2	20
2	2	21
2	2	21
2	2	21
2	2	21
3	NULL	1
3	NULL	NULL
5	NULL	1
5	NULL	NULL
7	7	70
8	8	10
NULL	NULL	1
NULL	NULL	1
NULL	NULL	NULL
NULL	NULL	NULL

SELECT k, count(*) FROM a6 a FULL JOIN wide6 b USING (k) JOIN plain p USING (k) GROUP BY k;
----
1	1
10	1
13	1
17	1
2	8
20	1
4	1
7	1
8	1

-- Buckets serve a grouping above joins, and a join above groupings.
SELECT p.k, sum(a.v), count(DISTINCT p.v) FROM a6 a JOIN plain p ON a.k = p.k JOIN wide6 w ON w.k = p.k GROUP BY p.k;
----
1	10	1
13	3	1
2	164	2
7	70	1
8	10	1

SELECT x.k, x.n, y.n FROM (SELECT k, count(*) n FROM b4 GROUP BY k) x JOIN (SELECT k, count(*) n FROM b8 GROUP BY k) y ON x.k = y.k;
----
1	1	1
13	1	1
2	2	2
7	1	1
8	1	1

-- The branches of a union have different buckets.
SELECT u.k, count(*) FROM (SELECT k FROM a6 UNION ALL SELECT k FROM b4) u JOIN wide6 w ON u.k = w.k GROUP BY u.k;
----
1	2
10	1
13	2
17	1
2	8
20	1
4	1
7	2
8	2

SELECT k FROM b8 EXCEPT SELECT k FROM b4;
----
11
3
5

-- Equal values of different types or scales.
CREATE TABLE tenths USING orc CLUSTERED BY (d) INTO 6 BUCKETS AS SELECT CAST(k AS DECIMAL(5, 1)) d FROM plain;
----

CREATE TABLE huge USING orc CLUSTERED BY (d) INTO 6 BUCKETS AS SELECT CAST(k AS DECIMAL(30, 2)) d FROM a6;
----

SELECT t.d FROM tenths t JOIN huge h ON t.d = h.d;
----
1.0
13.0
2.0
2.0
2.0
2.0
7.0
8.0

SELECT t.d FROM tenths t JOIN a6 a ON t.d = a.k;
----
1.0
13.0
2.0
2.0
2.0
2.0
7.0
8.0

CREATE TABLE reals (x DOUBLE) USING orc CLUSTERED BY (x) INTO 6 BUCKETS;
----

INSERT INTO reals VALUES (0D), (double('-0.0')), (double('NaN')), (1D), (2D), (7D);
----

SELECT count(*) FROM reals a JOIN reals b ON a.x = b.x;
----
8

SELECT a.k FROM reals r JOIN a6 a ON r.x = a.k;
----
1
2
2
7

CREATE TABLE short (c CHAR(2)) USING orc CLUSTERED BY (c) INTO 6 BUCKETS;
----

CREATE TABLE long (c CHAR(5)) USING orc CLUSTERED BY (c) INTO 6 BUCKETS;
----

INSERT INTO short VALUES ('a'), ('b'), ('cd'), ('e'), ('f');
----

INSERT INTO long VALUES ('a'), ('b'), ('cd'), ('e'), ('ghi');
----

SELECT trim(s.c) FROM short s JOIN long l ON s.c = l.c;
----
a
b
cd
e

SELECT trim(s.c) FROM short s JOIN (VALUES ('a '), ('cd'), ('e '), ('f')) v(t) ON s.c = v.t;
----
a
cd
e
