-- Hints and partitions change where rows are, and never which there are.
CREATE TEMPORARY VIEW l AS SELECT id % 5 AS k, id AS v FROM range(8);
----

CREATE TEMPORARY VIEW r AS SELECT id + 3 AS k, id AS w FROM range(4);
----

SELECT /*+ BROADCAST(l) */ l.v, r.w FROM l LEFT JOIN r ON l.k = r.k;
----
0	NULL
1	NULL
2	NULL
3	0
4	1
5	NULL
6	NULL
7	NULL

SELECT /*+ MAPJOIN(l, r) */ l.v, r.w FROM l FULL JOIN r ON l.k = r.k;
----
0	NULL
1	NULL
2	NULL
3	0
4	1
5	NULL
6	NULL
7	NULL
NULL	2
NULL	3

SELECT /*+ SHUFFLE_HASH(x), MERGE(y) */ x.v, y.v FROM l x JOIN r ON x.k = r.k JOIN l y ON y.v = r.w;
----
3	0
4	1

SELECT /*+ SHUFFLE_REPLICATE_NL(r) */ /*+ NO_SUCH_HINT(3, 'x') */ count(*) FROM l JOIN r ON l.k < r.k;
----
29

-- spark: SELECT l.v, z.v FROM l LEFT JOIN r ON l.k = r.k JOIN l z ON z.v = coalesce(r.w, 7)
SELECT /*+ LEADING(z r l) COLOCATE(l) BUCKET_SHUFFLE(nobody) */ l.v, z.v FROM l LEFT JOIN r ON l.k = r.k JOIN l z ON z.v = coalesce(r.w, 7);
----
0	7
1	7
2	7
3	0
4	1
5	7
6	7
7	7

SELECT /*+ REPARTITION(5) */ k FROM l;
----
0
0
1
1
2
2
3
4

SELECT count(*) FROM (SELECT /*+ REPARTITION(5) */ * FROM l);
----
8

SELECT k, sum(v) FROM (SELECT /*+ REPARTITION(4, v) */ * FROM l) GROUP BY k;
----
0	5
1	7
2	9
3	3
4	4

SELECT /*+ REBALANCE(k), COALESCE(2) */ DISTINCT k FROM l;
----
0
1
2
3
4

SELECT count(*) FROM (SELECT /*+ COALESCE(1) */ k FROM l LIMIT 3);
----
3

SELECT v FROM l WHERE EXISTS (SELECT /*+ REPARTITION(3) */ w FROM r WHERE r.k = l.k);
----
3
4

SELECT /*+ REPARTITION(3, missing) */ k FROM l;
----
ERROR

SELECT /*+ COALESCE(0) */ k FROM l;
----
ERROR

SELECT /*+ BROADCAST(l */ k FROM l;
----
ERROR

SELECT k, v FROM l DISTRIBUTE BY k % 2;
----
0	0
0	5
1	1
1	6
2	2
2	7
3	3
4	4

SELECT k, v FROM l DISTRIBUTE BY 1 SORT BY v DESC;
----
0	0
0	5
1	1
1	6
2	2
2	7
3	3
4	4

SELECT t.k, r.w FROM (SELECT k FROM l CLUSTER BY k) t JOIN r ON t.k = r.k;
----
3	0
4	1

SELECT count(*) FROM (SELECT k FROM l SORT BY v LIMIT 3);
----
3

SELECT k FROM l ORDER BY k SORT BY k;
----
ERROR
