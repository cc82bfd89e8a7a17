-- Dynamic filters: where they may go and where they must not. Every tenth key of the facts is NULL.
CREATE TABLE facts USING orc AS SELECT id, CASE WHEN id % 10 != 9 THEN CAST(id % 100 AS INT) END k, id % 7 v, concat('k', id % 100) s,
  CAST(id % 100 AS DECIMAL(10,2)) d, CAST(id % 100 - 3 AS DOUBLE) * -1 f, date_add(DATE '2020-01-01', CAST(id % 100 AS INT)) day FROM range(200);
----

CREATE TEMPORARY VIEW few AS SELECT * FROM VALUES (3), (41), (41), (NULL), (900) t(p);
----

CREATE TEMPORARY VIEW known AS SELECT * FROM VALUES (3), (41), (900) t(p);
----

SELECT p, count(*), sum(id) FROM facts JOIN few ON k = p GROUP BY p;
----
3	2	106
41	4	364

SELECT count(*) FROM facts JOIN (SELECT id p FROM range(5) WHERE id * id = 3) ON k = p;
----
0

-- A NULL that matches.
SELECT p, count(*) FROM facts JOIN few ON k <=> p GROUP BY p;
----
3	2
41	4
NULL	20

SELECT k FROM facts INTERSECT SELECT p FROM few;
----
3
41
NULL

-- Rows that count because they have no match.
SELECT count(*) FROM facts WHERE k NOT IN (SELECT p FROM few);
----
0

SELECT count(*) FROM facts WHERE k NOT IN (SELECT p FROM known);
----
176

SELECT p FROM known WHERE p NOT IN (SELECT k FROM facts);
----

SELECT p, (p IN (SELECT k FROM facts)) IS TRUE FROM few;
----
3	true
41	true
41	true
900	false
NULL	false

SELECT count(*), count(p) FROM facts LEFT JOIN few ON k = p;
----
202	6

SELECT count(*), count(p), count(id) FROM facts FULL JOIN few ON k = p;
----
204	7	202

SELECT count(*) FROM facts LEFT ANTI JOIN few ON k = p;
----
196

SELECT p, count(id) FROM few LEFT JOIN facts ON k = p GROUP BY p;
----
3	2
41	4
900	0
NULL	0

SELECT p FROM few LEFT ANTI JOIN facts ON k = p;
----
900
NULL

-- Below a limit or a window, other rows would move up.
SELECT id FROM (SELECT id, k FROM facts ORDER BY id LIMIT 10) JOIN few ON k = p;
----
3

SELECT id, r FROM (SELECT id, k, rank() OVER (ORDER BY id) r FROM facts) JOIN known ON k = p;
----
103	104
141	142
3	4
41	42

SELECT id, n FROM (SELECT id, k, count(*) OVER (PARTITION BY v) n FROM facts) JOIN known ON k = p;
----
103	28
141	29
3	29
41	28

SELECT id, r FROM (SELECT id, k, row_number() OVER (PARTITION BY k ORDER BY id DESC) r FROM facts) JOIN known ON k = p;
----
103	1
141	1
3	2
41	2

-- A shared result has other readers.
WITH totals AS (SELECT k, sum(id) total FROM facts GROUP BY k)
SELECT k, total, (SELECT sum(total) FROM totals) FROM totals JOIN known ON k = p;
----
3	106	19900
41	182	19900

-- Through an aggregation only on a key, and not to where a wrong total could fail.
SELECT k, n FROM (SELECT k, count(*) n FROM facts GROUP BY k) JOIN known ON k = p;
----
3	2
41	2

SELECT v, top FROM (SELECT v, max(k) top FROM facts WHERE id < 45 GROUP BY v) JOIN known ON top = p;
----
6	41

SELECT k, v, n FROM (SELECT k, v, count(*) n FROM facts GROUP BY ROLLUP (v, k)) JOIN known ON k = p;
----
3	3	1
3	5	1
41	1	1
41	6	1

SELECT k, share FROM (SELECT a.k, 100 div count(b.id) share FROM facts a LEFT JOIN facts b ON a.k = b.k WHERE a.k IS NOT NULL GROUP BY a.k) JOIN known ON k = p;
----
3	25
41	25

-- From table to table, and from a build side that has to run ahead.
SELECT count(*), sum(c.id) FROM facts a JOIN facts b ON a.id = b.k JOIN facts c ON b.id = c.id JOIN known ON a.k = p;
----
4	288

SELECT a.k, n, low FROM (SELECT k, count(*) n FROM facts GROUP BY k) a
JOIN (SELECT k, min(id) low FROM facts GROUP BY k HAVING min(id) < 3) b ON a.k = b.k;
----
0	2	0
1	2	1
2	2	2

SELECT count(*) FROM (SELECT k FROM facts UNION ALL SELECT CAST(v AS INT) FROM facts) JOIN few ON k = p;
----
35

-- Keys of other types.
SELECT count(*) FROM facts JOIN (SELECT concat('k', p) name FROM few) ON s = name;
----
6

SELECT count(*) FROM facts JOIN (SELECT CAST(p AS DECIMAL(30,4)) wide FROM few) ON d = wide;
----
6

SELECT count(*) FROM facts JOIN (SELECT CAST(p AS BIGINT) * 4294967296 + 3 big FROM known UNION ALL SELECT 41L) ON k = big;
----
2

SELECT count(*) FROM facts JOIN (VALUES (0.0D), (double('NaN')), (2.0D)) t(x) ON f = x;
----
4

SELECT count(*) FROM facts JOIN (SELECT date_add(DATE '2020-01-01', p) due FROM few) ON day = due;
----
6

SELECT count(*) FROM facts JOIN few ON k = p AND v = p % 7;
----
3

-- Filters that rule out buckets and partitions.
CREATE TABLE dealt USING orc PARTITIONED BY (v) CLUSTERED BY (k) INTO 4 BUCKETS AS SELECT id, k, d, v FROM facts WHERE id < 60;
----

CREATE TABLE priced USING orc CLUSTERED BY (d) INTO 4 BUCKETS AS SELECT id, d FROM facts;
----

SELECT id FROM dealt JOIN few ON k = p;
----
3
41
41

SELECT count(*), sum(id) FROM dealt JOIN few ON v = p;
----
9	279

SELECT id FROM dealt JOIN (VALUES (4294967299L), (41L)) t(big) ON k = big;
----
41

SELECT id FROM priced JOIN (SELECT CAST(x AS DECIMAL(30,2)) wide FROM VALUES (3.00), (41.50), (1234567890123456789012345.00) t(x)) ON d = wide;
----
103
3

SELECT id FROM priced JOIN few ON d = p;
----
103
141
141
3
41
41
