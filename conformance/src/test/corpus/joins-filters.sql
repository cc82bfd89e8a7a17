-- Joins whose build side must not prune the probe side, or only so far; and subqueries that become joins.
CREATE TABLE l (k INT, v INT) USING orc CLUSTERED BY (k) INTO 3 BUCKETS;
----

INSERT INTO l VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (5, 50), (7, 70), (8, 10), (11, 20), (13, 3), (NULL, 1), (NULL, NULL);
----

CREATE TABLE r (k INT, v INT) USING orc;
----

INSERT INTO r VALUES (1, 10), (2, 21), (2, 22), (4, 40), (7, 7), (8, 11), (10, 1), (13, 13), (17, 2), (20, 2), (NULL, 1);
----

SELECT l.v FROM l JOIN (SELECT k FROM r WHERE v = 1) t ON l.k <=> t.k;
----
1
NULL

SELECT k FROM l WHERE k NOT IN (SELECT k FROM r WHERE v = 1);
----

SELECT k FROM l WHERE k NOT IN (SELECT k FROM r WHERE v = 7);
----
1
11
13
2
2
3
5
8

SELECT k FROM l WHERE k NOT IN (SELECT k FROM r WHERE v = 99);
----
1
11
13
2
2
3
5
7
8
NULL
NULL

SELECT l.k, t.k FROM l LEFT JOIN (SELECT k FROM r WHERE v = 7) t ON l.k = t.k;
----
1	NULL
11	NULL
13	NULL
2	NULL
2	NULL
3	NULL
5	NULL
7	7
8	NULL
NULL	NULL
NULL	NULL

SELECT l.k FROM l LEFT ANTI JOIN (SELECT k FROM r WHERE v = 7) t ON l.k = t.k;
----
1
11
13
2
2
3
5
8
NULL
NULL

SELECT t.k FROM (SELECT k FROM l ORDER BY v DESC LIMIT 2) t JOIN r ON t.k = r.k WHERE r.v IN (7, 10);
----
7

WITH c AS (SELECT k, sum(v) s FROM l GROUP BY k)
SELECT (SELECT sum(s) FROM c), c.s FROM c JOIN r ON c.k = r.k WHERE r.v = 7;
----
205	70

WITH c AS (SELECT k, count(*) n FROM l GROUP BY k)
SELECT x.k, y.k FROM c x JOIN r ON x.k = r.k AND r.v = 7 JOIN c y ON x.n = y.n;
----
7	1
7	11
7	13
7	3
7	5
7	7
7	8

-- Outer joins do not associate unless the upper one rejects NULL.
SELECT l.k, m.k FROM l LEFT JOIN r ON l.k = r.k LEFT JOIN l m ON coalesce(r.v, 5) = m.k;
----
1	NULL
11	5
13	13
2	NULL
2	NULL
2	NULL
2	NULL
3	5
5	5
7	7
8	11
NULL	5
NULL	5

SELECT l.k, t.k FROM l LEFT JOIN (SELECT r.k FROM r JOIN l m ON r.v = m.k) t ON l.k = t.k;
----
1	NULL
11	NULL
13	13
2	NULL
2	NULL
3	NULL
5	NULL
7	7
8	8
NULL	NULL
NULL	NULL

SELECT l.k, t.one FROM l LEFT JOIN (SELECT k, 1 AS one FROM r) t ON l.k = t.k WHERE t.one IS NULL;
----
11	NULL
3	NULL
5	NULL
NULL	NULL
NULL	NULL

SELECT count(*), count(l.k), count(r.k) FROM l FULL JOIN r ON l.v > r.v + 40;
----
25	22	14

-- A count over no rows is 0, unless the subquery groups.
SELECT k, (SELECT count(*) FROM r WHERE r.k = l.k), (SELECT count(*) + 1 FROM r WHERE r.k = l.k GROUP BY r.k) FROM l;
----
1	1	2
11	0	NULL
13	1	2
2	2	3
2	2	3
3	0	NULL
5	0	NULL
7	1	2
8	1	2
NULL	0	NULL
NULL	0	NULL

SELECT k FROM l WHERE (SELECT count(r.v) FROM r WHERE r.k = l.k) = 0;
----
11
3
5
NULL
NULL

SELECT k, (SELECT coalesce(max(r.v), -1) FROM r WHERE r.k = l.k) FROM l;
----
1	10
11	-1
13	13
2	22
2	22
3	-1
5	-1
7	7
8	11
NULL	-1
NULL	-1

-- Correlated NOT IN, with NULL on either side.
SELECT k, v FROM l WHERE k NOT IN (SELECT r.k FROM r WHERE r.v = l.v);
----
11	20
13	3
2	20
3	NULL
5	50
7	70
8	10
NULL	NULL

SELECT k, v FROM l WHERE v NOT IN (SELECT r.v FROM r WHERE r.k = l.k);
----
11	20
13	3
2	20
3	NULL
5	50
7	70
8	10
NULL	1
NULL	NULL

-- Two rows for a key that no one asks about are no error.
SELECT k, (SELECT r.v FROM r WHERE r.k = l.k) FROM l WHERE k > 2;
----
11	NULL
13	13
3	NULL
5	NULL
7	7
8	11

SELECT k, (SELECT r.v FROM r WHERE r.k = l.k) FROM l;
----
ERROR

-- A sum is a hash key although other conjuncts come before it.
SELECT l.k, l.v, r.v FROM l, r WHERE l.k = r.k AND l.v + 1 = r.v;
----
2	20	21
2	21	22
8	10	11

SELECT l.k, r.v FROM l LEFT JOIN r ON l.k = r.k AND l.v = r.v - 1 WHERE l.k < 4;
----
1	NULL
2	21
2	22
3	NULL

SELECT sum(CASE WHEN k > 2 THEN v END), count(CASE WHEN v > 10 THEN 1 END) FILTER (WHERE k < 9),
  max(CASE WHEN v <> 10 THEN 100 DIV (v - 10) END), sum(CASE WHEN k < 3 THEN v WHEN v > 20 OR k > 11 THEN k ELSE 1 END)
FROM l;
----
153	4	10	81

-- The sum overflows only for a row that an earlier conjunct removes.
-- troupe
SELECT a.x FROM VALUES (1, 6), (2, 7) AS a(k, x) JOIN VALUES (1, 5), (3, 2147483647) AS b(k, y) ON a.k = b.k AND a.x = b.y + 1;
----
6

SELECT CASE WHEN v < 20 THEN 'low' WHEN v < 50 THEN NULL WHEN k = 5 THEN 'low' ELSE 'other' END AS label, count(*) FROM l GROUP BY label;
----
NULL	3
low	5
other	3
