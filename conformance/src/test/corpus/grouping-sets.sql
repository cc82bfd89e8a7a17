CREATE TEMPORARY VIEW s AS SELECT * FROM VALUES ('a', 1, 10), ('a', 1, 20), ('a', 2, 20), ('b', 1, NULL), (NULL, 2, 40) AS s(g, k, x)
----

SELECT g, k, sum(x), avg(x), count(x), min(x), count(*) FILTER (WHERE x > 10), grouping(g), grouping_id() FROM s GROUP BY ROLLUP (g, k)
----
NULL	2	40	40.0	1	40	1	0	0
NULL	NULL	40	40.0	1	40	1	0	1
NULL	NULL	90	22.5	4	10	3	1	3
a	1	30	15.0	2	10	1	0	0
a	2	20	20.0	1	20	1	0	0
a	NULL	50	16.666666666666668	3	10	2	0	1
b	1	NULL	NULL	0	NULL	0	0	0
b	NULL	NULL	NULL	0	NULL	0	0	1

SELECT g, k, sum(k), count(DISTINCT x), grouping_id(g, k) FROM s GROUP BY g, k WITH CUBE
----
NULL	1	3	2	2
NULL	2	2	1	0
NULL	2	4	2	2
NULL	NULL	2	1	1
NULL	NULL	7	3	3
a	1	2	2	0
a	2	2	1	0
a	NULL	4	2	1
b	1	1	0	0
b	NULL	1	0	1

SELECT g, k + 1 AS n, count(*) FROM s GROUP BY GROUPING SETS ((g, n), (2), (), ())
----
NULL	2	3
NULL	3	1
NULL	3	2
NULL	NULL	5
NULL	NULL	5
a	2	2
a	3	1
b	2	1

SELECT g, k, x, count(*) FROM s GROUP BY g, ROLLUP ((k, x))
----
NULL	2	40	1
NULL	NULL	NULL	1
a	1	10	1
a	1	20	1
a	2	20	1
a	NULL	NULL	3
b	1	NULL	1
b	NULL	NULL	1

SELECT k + x, count(*) FROM s GROUP BY GROUPING SETS ((x + k), (k + x))
----
11	1
11	1
21	1
21	1
22	1
22	1
42	1
42	1
NULL	1
NULL	1

-- A key that a set lacks is NULL, so a filter on it must stay above the groups.
SELECT * FROM (SELECT g, k, sum(x) FROM s GROUP BY CUBE (g, k)) WHERE g IS NULL AND k = 1
----
NULL	1	30

SELECT g, sum(x) FROM s GROUP BY ROLLUP (g) HAVING grouping(g) = 1 OR g = 'a' ORDER BY grouping(g) DESC, g
---- ordered
NULL	90
a	50

SELECT g, rank() OVER (PARTITION BY grouping(g) ORDER BY sum(x) DESC) FROM s GROUP BY ROLLUP (g)
----
NULL	1
NULL	2
a	1
b	3

-- spark: SELECT k, count(*) FROM (SELECT k FROM s GROUP BY k, ROLLUP (g)) GROUP BY k
SELECT k, (SELECT count(*) FROM (SELECT g FROM s i WHERE i.k = o.k GROUP BY ROLLUP (g))) FROM (SELECT DISTINCT k FROM s) o
----
1	3
2	3

-- There are enough rows for the finest groups to be computed first.
SELECT id % 2 AS a, id % 3 AS b, count(*), sum(id), avg(id), round(stddev(id), 6) FROM range(5000) GROUP BY ROLLUP (a, b)
----
0	0	834	2084166	2499.0	1445.396139
0	1	833	2082500	2500.0	1443.664088
0	2	833	2080834	2498.0	1443.664088
0	NULL	2500	6247500	2499.0	1443.664319
1	0	833	2081667	2499.0	1443.664088
1	1	834	2085000	2500.0	1445.396139
1	2	833	2083333	2501.0	1443.664088
1	NULL	2500	6250000	2500.0	1443.664319
NULL	NULL	5000	12497500	2499.5	1443.520003

SELECT g, count(*) FROM s WHERE k > 9 GROUP BY ROLLUP (g)
----

SELECT count(*) FROM s WHERE k > 9 GROUP BY GROUPING SETS (())
----
0

SELECT grouping(g) FROM s GROUP BY g
----
ERROR

SELECT grouping(x) FROM s GROUP BY ROLLUP (g)
----
ERROR

SELECT k FROM s GROUP BY ROLLUP (g)
----
ERROR

SELECT g, k % 2, sum(x) FROM s GROUP BY ALL
----
NULL	0	40
a	0	20
a	1	30
b	1	NULL

SELECT k + 1 FROM s GROUP BY `(k + 1)`
----
2
3

SELECT sum(x) AS total, total + 1 AS more FROM s GROUP BY g HAVING total > 40
----
50	51

SELECT g FROM s GROUP BY g HAVING count(*) - 1
----
a

SELECT k, g FROM s ORDER BY ALL DESC
---- ordered
2	a
2	NULL
1	b
1	a
1	a

SELECT g, k FROM s INTERSECT ALL SELECT * FROM VALUES ('a', 1), ('a', 1), ('a', 1), (NULL, 2), ('c', 3)
----
NULL	2
a	1
a	1

SELECT g FROM s EXCEPT ALL SELECT * FROM VALUES ('a'), (NULL), (NULL)
----
a
a
b

SELECT g FROM s INTERSECT SELECT NULL
----
NULL

SELECT k FROM s EXCEPT SELECT 1L
----
2

SELECT * FROM s PIVOT (sum(x) FOR k IN (1, 2 AS two, 3))
----
NULL	NULL	40	NULL
a	30	20	NULL
b	NULL	NULL	NULL

SELECT a_n, b_n, a_m FROM (SELECT g, x FROM s) PIVOT (count(x) AS n, max(x) + 1 AS m FOR g IN ('a', 'b'))
----
3	0	21

SELECT `{a, 1}`, other FROM s PIVOT (sum(x) FOR (g, k) IN (('a', 1), (NULL, 2) AS other))
----
30	40

SELECT * FROM s PIVOT (x FOR k IN (1))
----
ERROR

SELECT * FROM s UNPIVOT (amount FOR what IN (k, x AS ex))
----
NULL	ex	40
NULL	k	2
a	ex	10
a	ex	20
a	ex	20
a	k	1
a	k	1
a	k	2
b	k	1

SELECT u.* FROM s UNPIVOT INCLUDE NULLS ((p, q) FOR what IN ((k, x), (x, k))) u WHERE g = 'b'
----
b	k_x	1	NULL
b	x_k	NULL	1
