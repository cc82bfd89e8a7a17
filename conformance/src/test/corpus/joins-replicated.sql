-- A replicated table is on every node, and still has each row once.
-- spark: CREATE TABLE dim (k INT, v INT) USING orc
CREATE TABLE dim (k INT, v INT) DISTRIBUTE BY REPLICATION;
----

INSERT INTO dim VALUES (1, 10), (2, 21), (2, 22), (4, 40), (7, 7), (8, 11), (10, 1), (13, 13), (17, 2), (20, 2), (NULL, 1);
----

-- spark: CREATE TABLE fact (k INT, v INT) USING orc
CREATE TABLE fact (k INT, v INT) DISTRIBUTE BY HASH(v);
----

INSERT INTO fact VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (5, 50), (7, 70), (8, 10), (11, 20), (13, 3), (NULL, 1), (NULL, NULL);
----

SELECT count(*), sum(v) FROM dim;
----
11	130

SELECT f.k, f.v, d.v FROM fact f JOIN dim d ON f.k = d.k;
----
1	10	10
13	3	13
2	20	21
2	20	22
2	21	21
2	21	22
7	70	7
8	10	11

SELECT d.k, f.v FROM dim d LEFT JOIN fact f ON f.k = d.k;
----
1	10
10	NULL
13	3
17	NULL
2	20
2	20
2	21
2	21
20	NULL
4	NULL
7	70
8	10
NULL	NULL

SELECT d.k, f.k FROM dim d FULL JOIN fact f ON f.k = d.k;
----
1	1
10	NULL
13	13
17	NULL
2	2
2	2
2	2
2	2
20	NULL
4	NULL
7	7
8	8
NULL	11
NULL	3
NULL	5
NULL	NULL
NULL	NULL
NULL	NULL

SELECT k FROM dim WHERE k IN (SELECT k FROM fact);
----
1
13
2
2
7
8

SELECT k FROM dim d WHERE NOT EXISTS (SELECT 1 FROM fact f WHERE f.k = d.k);
----
10
17
20
4
NULL

SELECT k FROM fact WHERE k NOT IN (SELECT k FROM dim WHERE v > 1);
----
11
3
5

SELECT x.k, y.k FROM dim x JOIN dim y ON x.v = y.k;
----
1	10
10	1
13	13
17	2
17	2
20	2
20	2
7	7
NULL	1

SELECT f.k, t.k2 FROM fact f LEFT JOIN (SELECT x.k, y.k k2 FROM dim x LEFT JOIN dim y ON x.v = y.k) t ON f.k = t.k;
----
1	10
11	NULL
13	13
2	NULL
2	NULL
2	NULL
2	NULL
3	NULL
5	NULL
7	7
8	NULL
NULL	NULL
NULL	NULL

SELECT f.k, t.n FROM fact f JOIN (SELECT k, count(*) n FROM dim GROUP BY k) t ON f.k = t.k;
----
1	1
13	1
2	2
2	2
7	1
8	1

SELECT count(*) FROM fact f JOIN (SELECT k FROM dim UNION ALL SELECT k FROM fact) u ON f.k = u.k;
----
19

-- Every node must see the same three rows.
SELECT count(DISTINCT t.id) FROM fact CROSS JOIN (SELECT k * 100 + v AS id FROM dim WHERE k > 0 LIMIT 3) t;
----
3

SELECT count(DISTINCT t.r) FROM fact CROSS JOIN (SELECT rand() r FROM dim WHERE k = 4) t;
----
1

SELECT d.v FROM (VALUES (2), (99)) t(k) JOIN dim d ON t.k = d.k;
----
21
22
