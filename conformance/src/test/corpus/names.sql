CREATE TEMPORARY VIEW l AS SELECT * FROM VALUES (1, 'x'), (2, 'y'), (NULL, 'z') AS l(k, a)
----

CREATE TEMPORARY VIEW r AS SELECT * FROM VALUES (1, 10), (1, 11), (3, 30) AS r(k, b)
----

SELECT *, l.k, r.k FROM l FULL JOIN r USING (k)
----
1	x	10	1	1
1	x	11	1	1
2	y	NULL	2	NULL
3	NULL	30	NULL	3
NULL	z	NULL	NULL	NULL

SELECT * FROM l NATURAL RIGHT JOIN r
----
1	x	10
1	x	11
3	NULL	30

SELECT k FROM l JOIN r ON l.k = r.k
----
ERROR

SELECT * EXCEPT (l.k, b) FROM l JOIN r ON l.k = r.k
----
x	1
x	1

SELECT * EXCEPT (k, k) FROM l
----
ERROR

SELECT * EXCEPT (nothing) FROM l
----
ERROR

SELECT concat_ws('-', *), coalesce(* EXCEPT (k)), 1 IN (*) FROM (SELECT k, k + 1 FROM l)
----
(empty)	NULL	NULL
1-2	2	true
2-3	3	false

SELECT k + 1 AS next, next * 2 FROM l
----
2	4
3	6
NULL	NULL

SELECT a FROM l ORDER BY k DESC NULLS FIRST LIMIT 2 OFFSET 1
---- ordered
y
x

SELECT DISTINCT a FROM l ORDER BY k
----
ERROR

SELECT * FROM l, LATERAL (SELECT sum(b) FROM r WHERE r.k = l.k)
----
1	x	21
2	y	NULL
NULL	z	NULL

SELECT a, b FROM l LEFT JOIN LATERAL (SELECT b FROM r WHERE r.k = l.k ORDER BY b DESC LIMIT 1) ON true
----
x	11
y	NULL
z	NULL

SELECT t.* FROM l, LATERAL (SELECT l.*) t
----
1	x
2	y
NULL	z

SELECT * FROM LATERAL (SELECT 1)
----
1

SELECT * FROM l, (SELECT l.k)
----
ERROR

SELECT IDENTIFIER('l.' || 'a') FROM IDENTIFIER('`l`')
----
x
y
z

SELECT * FROM IDENTIFIER('l UNION SELECT 1, 2')
----
ERROR

SELECT count(*) FROM l TABLESAMPLE (2 ROWS)
----
2

SELECT count(*) BETWEEN 800 AND 1200 FROM (SELECT * FROM range(10000)) TABLESAMPLE (10 PERCENT) REPEATABLE (7)
----
true

SELECT t.a FROM l TABLESAMPLE (BUCKET 4 OUT OF 4) t
----
x
y
z

SELECT * FROM l TABLESAMPLE (101 PERCENT)
----
ERROR

WITH l AS (SELECT k + 1 AS k FROM l), m(n) AS (WITH l AS (SELECT k * 10 FROM l) SELECT * FROM l) SELECT * FROM m
----
20
30
NULL

-- spark: WITH big AS (SELECT * FROM r WHERE b > 10) SELECT k FROM big
WITH (SELECT * FROM r WHERE b > 10) AS big SELECT k FROM big
----
1
3

WITH t AS (SELECT 1), t AS (SELECT 2) SELECT * FROM t
----
ERROR

WITH unused AS (SELECT nothing) SELECT 1
----
ERROR

-- Both uses see the same random values.
WITH dice AS (SELECT rand() AS x FROM range(4)) SELECT count(*) FROM (SELECT * FROM dice UNION SELECT * FROM dice)
----
4

SELECT overlay('Spark SQL' PLACING '_' FROM 6), overlay('Spark SQL' PLACING 'ANSI ' FROM 7 FOR 0), 1 placing
----
Spark_SQL	Spark ANSI SQL	1

SELECT max(a), 3 AS n FROM VALUES (1), (2), (3), (4) t(a) GROUP BY a % n
----
2	3
3	3
4	3

SELECT -a AS a, 0 AS a FROM VALUES (2), (1), (3) t(a) ORDER BY a
----
-1	0
-2	0
-3	0

SELECT (SELECT s.*) FROM (SELECT named_struct('a', 1) AS s)
----
1

SELECT map('1', 'x')[1]
----
x

-- troupe
SELECT * FROM range(2) a ASOF JOIN range(2) b MATCH_CONDITION (a.id >= b.id)
----
ERROR UNSUPPORTED_FEATURE

-- troupe
SELECT * FROM range(2) a JOIN range(2) b EXACT NEAREST 1 BY DISTANCE abs(a.id - b.id)
----
ERROR UNSUPPORTED_FEATURE
