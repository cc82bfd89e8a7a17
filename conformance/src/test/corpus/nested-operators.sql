-- Arrays, maps and structs through each operator.

CREATE TEMPORARY VIEW n AS SELECT * FROM VALUES (1, array(3, 1, NULL, 1), map('a', 1, 'b', NULL), named_struct('x', 1, 'y', array('p', 'q'))),
  (2, array(), map(), named_struct('x', NULL, 'y', NULL)),
  (3, NULL, NULL, NULL),
  (4, array(3, 1, NULL, 1), map('b', NULL, 'a', 1), named_struct('x', 1, 'y', array('p', 'q'))),
  (5, array(3, 2), map('c', 3), named_struct('x', 0, 'y', array('', NULL))) AS n(id, a, m, s)
----

SELECT * FROM n ORDER BY id
----
1	[3,1,null,1]	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
2	[]	{}	{"x":null,"y":null}
3	NULL	NULL	NULL
4	[3,1,null,1]	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
5	[3,2]	{"c":3}	{"x":0,"y":["",null]}

SELECT id FROM n ORDER BY a, s DESC, id
----
1
2
3
4
5

SELECT id, a FROM n ORDER BY a DESC NULLS FIRST, id LIMIT 3
----
1	[3,1,null,1]
3	NULL
5	[3,2]

SELECT a, s, count(*) FROM n GROUP BY a, s ORDER BY a
----
NULL	NULL	1
[3,1,null,1]	{"x":1,"y":["p","q"]}	2
[3,2]	{"x":0,"y":["",null]}	1
[]	{"x":null,"y":null}	1

SELECT size(m), m['a'], count(*) FROM n GROUP BY m ORDER BY 1
----
0	NULL	1
1	NULL	1
2	1	2
NULL	NULL	1

SELECT DISTINCT s FROM n ORDER BY s
----
NULL
{"x":0,"y":["",null]}
{"x":1,"y":["p","q"]}
{"x":null,"y":null}

SELECT min(a), max(a), min(s), max(s), count(DISTINCT a) FROM n
----
[]	[3,2]	{"x":null,"y":null}	{"x":1,"y":["p","q"]}	3

SELECT l.id, r.id, r.m, l.s FROM n l JOIN n r ON l.a = r.a ORDER BY 1, 2
----
1	1	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
1	4	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
2	2	{}	{"x":null,"y":null}
4	1	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
4	4	{"a":1,"b":null}	{"x":1,"y":["p","q"]}
5	5	{"c":3}	{"x":0,"y":["",null]}

SELECT l.id, r.id, r.a, r.s FROM n l FULL JOIN n r ON l.s <=> r.s AND l.id < r.id ORDER BY 1, 2
----
1	4	[3,1,null,1]	{"x":1,"y":["p","q"]}
2	NULL	NULL	NULL
3	NULL	NULL	NULL
4	NULL	NULL	NULL
5	NULL	NULL	NULL
NULL	1	[3,1,null,1]	{"x":1,"y":["p","q"]}
NULL	2	[]	{"x":null,"y":null}
NULL	3	NULL	NULL
NULL	5	[3,2]	{"x":0,"y":["",null]}

SELECT a FROM n UNION SELECT array(1.5) ORDER BY 1
----
NULL
[1.5]
[3.0,1.0,null,1.0]
[3.0,2.0]
[]

SELECT s FROM n EXCEPT SELECT named_struct('x', 1, 'y', array('p', 'q')) ORDER BY 1
----
NULL
{"x":0,"y":["",null]}
{"x":null,"y":null}

SELECT id, CASE WHEN id < 2 THEN a WHEN id > 3 THEN array(7L) END, coalesce(s, named_struct('x', 9, 'y', NULL)), greatest(a, array(3, 1)) FROM n ORDER BY id
----
1	[3,1,null,1]	{"x":1,"y":["p","q"]}	[3,1,null,1]
2	NULL	{"x":null,"y":null}	[3,1]
3	NULL	{"x":9,"y":null}	[3,1]
4	[7]	{"x":1,"y":["p","q"]}	[3,1,null,1]
5	[7]	{"x":0,"y":["",null]}	[3,2]

SELECT id, a < array(3, 2), s = (1, array('p', 'q')), a IN (array(3, 2), array()), (id, 1) > (3, 0) FROM n ORDER BY id
----
1	true	true	false	false
2	true	false	true	false
3	NULL	NULL	NULL	true
4	true	true	false	true
5	false	false	true	true

SELECT id FROM n WHERE a IN (SELECT a FROM n WHERE id > 3) ORDER BY id
----
1
4
5

SELECT id, (SELECT max(s) FROM n i WHERE i.a = o.a) FROM n o ORDER BY id
----
1	{"x":1,"y":["p","q"]}
2	{"x":null,"y":null}
3	NULL
4	{"x":1,"y":["p","q"]}
5	{"x":0,"y":["",null]}

SELECT id, lag(s) OVER (ORDER BY id), rank() OVER (ORDER BY a), count(*) OVER (PARTITION BY s), max(a) OVER (ORDER BY id ROWS 1 PRECEDING) FROM n ORDER BY id
----
1	NULL	3	2	[3,1,null,1]
2	{"x":1,"y":["p","q"]}	2	1	[3,1,null,1]
3	{"x":null,"y":null}	1	1	[]
4	NULL	3	2	[3,1,null,1]
5	{"x":1,"y":["p","q"]}	5	1	[3,2]

SELECT array(99999999999999999999999.5, 1) d, count(*) FROM n GROUP BY d
----
[99999999999999999999999.5,1.0]	5

SELECT id, CAST(a AS STRING), CAST(m AS MAP<STRING, DOUBLE>), CAST(s AS STRUCT<u: STRING, v: ARRAY<BINARY>>), CAST(s AS STRING), CAST(m AS STRING) FROM n ORDER BY id
----
1	[3, 1, null, 1]	{"a":1.0,"b":null}	{"u":"1","v":[p,q]}	{1, [p, q]}	{a -> 1, b -> null}
2	[]	{}	{"u":null,"v":null}	{null, null}	{}
3	NULL	NULL	NULL	NULL	NULL
4	[3, 1, null, 1]	{"a":1.0,"b":null}	{"u":"1","v":[p,q]}	{1, [p, q]}	{b -> null, a -> 1}
5	[3, 2]	{"c":3.0}	{"u":"0","v":[,null]}	{0, [, null]}	{c -> 3}

SELECT TRY_CAST(array('1', 'x') AS ARRAY<INT>), typeof(CAST(NULL AS MAP<INT, ARRAY<STRUCT<a: INT>>>))
----
[1,null]	map<int,array<struct<a:int>>>

SELECT CAST(array('1', 'x') AS ARRAY<INT>)
----
ERROR

SELECT CAST(a AS INT) FROM n
----
ERROR

SELECT m FROM n ORDER BY m
----
ERROR

SELECT m = m FROM n
----
ERROR

SELECT id, s.*, n.s.y[0], s['x'] FROM n ORDER BY id
----
1	1	["p","q"]	p	1
2	NULL	NULL	NULL	NULL
3	NULL	NULL	NULL	NULL
4	1	["p","q"]	p	1
5	0	["",null]	(empty)	0

SELECT * EXCEPT (a, m, s.y) FROM n ORDER BY id
----
1	{"x":1}
2	{"x":null}
3	{"x":null}
4	{"x":1}
5	{"x":0}

SELECT s.x, count(*) FROM n GROUP BY s.x ORDER BY s.x
----
0	1
1	2
NULL	2

SELECT s.z FROM n
----
ERROR

SELECT id, explode(a) FROM n ORDER BY 1, 2
----
1	1
1	1
1	3
1	NULL
4	1
4	1
4	3
4	NULL
5	2
5	3

SELECT id, posexplode_outer(m) AS (p, k, v) FROM n ORDER BY id, p
----
1	0	a	1
1	1	b	NULL
2	NULL	NULL	NULL
3	NULL	NULL	NULL
4	0	b	NULL
4	1	a	1
5	0	c	3

SELECT id, t.e, u.w FROM n LATERAL VIEW explode(a) t AS e LATERAL VIEW OUTER explode(s.y) u AS w WHERE e > 1 AND id < 5 ORDER BY 1, 2, 3
----
1	3	p
1	3	q
4	3	p
4	3	q

SELECT id, e.* FROM n, LATERAL inline(array(s, NULL)) e WHERE x IS NOT NULL ORDER BY id
----
1	1	["p","q"]
4	1	["p","q"]
5	0	["",null]

SELECT id, col FROM n LEFT JOIN LATERAL explode(a) ON col = id ORDER BY 1, 2
----
1	1
1	1
2	NULL
3	NULL
4	NULL
5	NULL

SELECT id, (SELECT sum(col) FROM explode(a)) FROM n ORDER BY id
----
1	5
2	NULL
3	NULL
4	5
5	5

SELECT count(*), sum(e) FROM (SELECT explode(sequence(1, id * 3000)) e FROM n)
----
45000	247522500

SELECT explode(array(min(id), max(id))) e FROM n ORDER BY e
----
1
5

SELECT * FROM stack(2, 1, 'a', 2) ORDER BY 1
----
1	a
2	NULL

SELECT 1 + explode(a) FROM n
----
ERROR
