CREATE TEMPORARY VIEW staff AS SELECT * FROM VALUES (1, NULL), (2, 1), (3, 1), (4, 3), (5, 4) AS staff(id, boss)
----

WITH RECURSIVE chain AS (
  SELECT id, 0 AS depth, '1' AS path FROM staff WHERE boss IS NULL
  UNION ALL
  SELECT s.id, depth + 1, path || '/' || s.id FROM staff s JOIN chain c ON s.boss = c.id)
SELECT * FROM chain
----
1	0	1
2	1	1/2
3	1	1/3
4	2	1/3/4
5	3	1/3/4/5

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3), pairs AS (SELECT a.i * b.i FROM n a, n b) SELECT * FROM pairs
----
1
2
2
3
3
4
6
6
9

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT i * 2 FROM n) SELECT i + 1 FROM n LIMIT 4
----
2
3
5
9

WITH RECURSIVE n(i) MAX RECURSION LEVEL 3 AS (VALUES 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n
----
1
2
3

WITH RECURSIVE n(i) MAX RECURSION LEVEL 3 AS (VALUES 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT * FROM n
----
ERROR

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 2) SELECT * FROM n
----
1
2

WITH RECURSIVE n(i) AS (SELECT id FROM staff WHERE id > 9 UNION ALL SELECT i FROM n) SELECT * FROM n
----

-- troupe
-- Spark lacks UNION here. The remainders of 3 come round, and then no row is new.
WITH RECURSIVE n(i) AS (VALUES 0 UNION SELECT (i + 1) % 3 FROM n) SELECT * FROM n
----
0
1
2

WITH RECURSIVE n(i) AS (SELECT i FROM n UNION ALL VALUES 1) SELECT * FROM n
----
ERROR

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT max(i) FROM n) SELECT * FROM n
----
ERROR

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT i FROM staff LEFT JOIN n ON i = id) SELECT * FROM n
----
ERROR

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT i + 1L FROM n WHERE i < 2) SELECT * FROM n
----
ERROR

CREATE TABLE counted (i INT) USING orc
----

WITH RECURSIVE n(i) AS (VALUES 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) INSERT INTO counted SELECT * FROM n
----

SELECT * FROM counted
----
1
2
3

DROP TABLE counted
----

-- Each level draws anew, even from one seed.
WITH RECURSIVE r(x) AS (SELECT rand(1) UNION ALL SELECT rand(2) FROM r) SELECT count(DISTINCT x) FROM (SELECT * FROM r LIMIT 5)
----
5
