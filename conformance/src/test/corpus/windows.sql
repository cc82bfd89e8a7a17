CREATE TEMPORARY VIEW w AS SELECT * FROM VALUES
  (1, 'a', 10, 1.50, DATE '2024-01-30', TIMESTAMP '2024-01-30 23:00:00'), (2, 'a', 10, NULL, DATE '2024-01-31', TIMESTAMP '2024-01-31 01:00:00'),
  (3, 'a', 30, 2.25, DATE '2024-02-29', TIMESTAMP '2024-02-29 12:00:00'), (4, 'b', NULL, 4.00, NULL, NULL),
  (5, 'b', 20, 8.00, DATE '2024-03-01', TIMESTAMP '2024-03-01 00:00:00'), (6, NULL, 20, 0.50, DATE '2024-03-03', TIMESTAMP '2024-03-01 06:00:00')
AS w(id, g, k, price, day, ts)
----

SELECT id, rank() OVER v, dense_rank() OVER v, percent_rank() OVER v, cume_dist() OVER v, sum(price) OVER v, avg(price) OVER v FROM w WINDOW v AS (PARTITION BY g ORDER BY k DESC)
----
1	2	2	0.5	1.0	3.75	1.875000
2	2	2	0.5	1.0	3.75	1.875000
3	1	1	0.0	0.3333333333333333	2.25	2.250000
4	2	2	1.0	1.0	12.00	6.000000
5	1	1	0.0	0.5	8.00	8.000000
6	1	1	0.0	1.0	0.50	0.500000

SELECT id, lead(price) OVER v, lag(price, 1, -1) OVER v, lag(price, -2) OVER v, lag(price) IGNORE NULLS OVER v, lead(price, 0) OVER v, ntile(4) OVER v FROM w WINDOW v AS (ORDER BY id)
----
1	NULL	-1.00	2.25	NULL	1.50	1
2	2.25	1.50	4.00	1.50	NULL	1
3	4.00	NULL	8.00	1.50	2.25	2
4	8.00	2.25	0.50	2.25	4.00	2
5	0.50	4.00	NULL	4.00	8.00	3
6	NULL	8.00	NULL	8.00	0.50	4

SELECT id, count(*) OVER (ORDER BY day RANGE BETWEEN 2 PRECEDING AND CURRENT ROW), count(*) OVER (ORDER BY day DESC RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW),
  count(*) OVER (ORDER BY ts RANGE BETWEEN CURRENT ROW AND INTERVAL 12 HOURS FOLLOWING), max(g) OVER (ORDER BY price RANGE BETWEEN 1.5 PRECEDING AND 0.75 FOLLOWING) FROM w
----
1	1	3	2	a
2	2	2	1	a
3	1	3	2	a
4	1	1	1	b
5	2	2	2	b
6	2	1	1	NULL

-- Windows see the groups that HAVING keeps.
SELECT g, sum(k) AS total, sum(sum(k)) OVER (), rank() OVER (ORDER BY max(id) DESC) FROM w GROUP BY g HAVING total > 0 AND g IS NOT NULL
----
a	50	70	2
b	20	70	1

-- spark: SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY g ORDER BY id DESC) AS n FROM w) ORDER BY n, id
SELECT id FROM w ORDER BY row_number() OVER (PARTITION BY g ORDER BY id DESC), id
---- ordered
3
5
6
2
4
1

SELECT id, sum(r) OVER (ORDER BY id) FROM (SELECT id, rank() OVER (PARTITION BY id % 2 ORDER BY k + 1) AS r FROM w)
----
1	1
2	3
3	6
4	7
5	9
6	12

-- A filter passes below a window only if it keeps or drops whole partitions.
SELECT * FROM (SELECT id, g, count(*) OVER (PARTITION BY g) AS n, count(*) OVER () AS total FROM w) WHERE g = 'a' AND id > 1
----
2	a	3	6
3	a	3	6

SELECT id, n FROM (SELECT id, count(*) OVER (PARTITION BY g) AS n FROM w) JOIN VALUES (2), (5) AS wanted(id) USING (id)
----
2	3
5	2

SELECT id FROM (SELECT id, rank() OVER (PARTITION BY g ORDER BY k) AS r FROM w) WHERE r = 1
----
1
2
4
6

SELECT id, r FROM (SELECT id, row_number() OVER (ORDER BY id DESC) AS r FROM w) WHERE r BETWEEN 2 AND 3
----
4	3
5	2

SELECT id, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY i.id) AS r FROM w i WHERE i.g = o.g)) FROM w o
----
1	3
2	3
3	3
4	2
5	2
6	NULL

SELECT id FROM w o WHERE EXISTS (SELECT 1 FROM (SELECT k, row_number() OVER (ORDER BY i.id DESC) AS r FROM w i WHERE i.g = o.g) WHERE r = 1 AND k = 30)
----
1
2
3

SELECT id, sum(k + (SELECT max(id) FROM w)) OVER (PARTITION BY id IN (SELECT 1)) FROM w
----
1	16
2	104
3	104
4	104
5	104
6	104

SELECT id FROM w QUALIFY row_number() OVER (PARTITION BY g ORDER BY price DESC) = 1
----
3
5
6

SELECT g, count(*) AS n, rank() OVER (ORDER BY count(*)) AS r FROM w GROUP BY g QUALIFY r > 1
----
a	3	3
b	2	2

SELECT count(*) OVER () FROM w WHERE id > 100
----

SELECT sum(x) OVER (ORDER BY x) FROM VALUES (9223372036854775807L), (1L) AS t(x)
----
ERROR

SELECT id FROM w WHERE rank() OVER (ORDER BY id) = 1
----
ERROR

SELECT rank() OVER () FROM w
----
ERROR

SELECT rank() FROM w
----
ERROR

SELECT abs(k) OVER () FROM w
----
ERROR

SELECT sum(k) OVER nowhere FROM w
----
ERROR

SELECT sum(k) OVER (ORDER BY k, id RANGE 1 PRECEDING) FROM w
----
ERROR

SELECT sum(k) OVER (ORDER BY g RANGE 1 PRECEDING) FROM w
----
ERROR

SELECT sum(k) OVER (ORDER BY k ROWS BETWEEN 1 FOLLOWING AND 1 PRECEDING) FROM w
----
ERROR

SELECT sum(k) OVER (ORDER BY k ROWS id PRECEDING) FROM w
----
ERROR

SELECT g, sum(k) OVER () FROM w GROUP BY g
----
ERROR

SELECT id FROM w QUALIFY id = 1
----
ERROR

-- A window and an aggregation over a window finish the partitions that are whole in a batch on the spot.
SELECT count(*), sum(n * visit), sum(firsts), sum(size(ids))
FROM (SELECT g, visit, count(*) AS n, min(id) AS firsts, collect_list(id) AS ids
      FROM (SELECT g, id, sum(starts) OVER (PARTITION BY g ORDER BY id DESC) AS visit
            FROM (SELECT nullif(id * id % 1009, 4) AS g, id, if(id - lag(id) OVER (PARTITION BY nullif(id * id % 1009, 4) ORDER BY id) < 400, 0, 1) AS starts FROM range(900)))
      GROUP BY g, visit)
----
900	895	404550	900
