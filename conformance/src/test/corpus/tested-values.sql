-- A value that is both tested and selected is computed once, and only for rows that the tests before it have left.

SELECT s, n, n + length(upper(s)) FROM (SELECT s, int(s) AS n FROM VALUES ('1'), ('x'), ('0'), ('7'), (NULL), ('12') AS t(s) WHERE s <> 'x')
WHERE n <> 0 AND 14 % n = 0 AND upper(s) IS NOT NULL ORDER BY n
----
1	1	2
7	7	8

SELECT n, d FROM (SELECT try_cast(s AS INT) AS n, try_cast(s AS DECIMAL(4, 1)) AS d FROM VALUES ('1'), ('n/a'), (''), ('-'), ('.5'), ('٣'), (' 20 ') AS t(s))
WHERE d IS NOT NULL ORDER BY d
----
1	1.0
20	20.0
NULL	0.5
NULL	3.0
