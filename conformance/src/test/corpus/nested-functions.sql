-- The functions of arrays, maps and structs.
-- expressions only

CREATE TEMPORARY VIEW n AS SELECT * FROM VALUES (1, array(3, 1, NULL, 1), map('a', 1, 'b', NULL), named_struct('x', 1, 'y', array('p', 'q'))),
  (2, array(), map(), named_struct('x', NULL, 'y', NULL)),
  (3, NULL, NULL, NULL),
  (4, array(3, 1, NULL, 1), map('b', NULL, 'a', 1), named_struct('x', 1, 'y', array('p', 'q'))),
  (5, array(3, 2), map('c', 3), named_struct('x', 0, 'y', array('', NULL))) AS n(id, a, m, s)
----

SELECT id, get(a, 1), try_element_at(a, -1), m['a'], element_at(m, 'c'), size(a), cardinality(m), s.y FROM n ORDER BY id
----
1	1	1	1	NULL	4	2	["p","q"]
2	NULL	NULL	NULL	NULL	0	0	NULL
3	NULL	NULL	NULL	NULL	NULL	NULL	NULL
4	1	1	1	NULL	4	2	["p","q"]
5	2	2	NULL	3	2	1	["",null]

SELECT a[4] FROM n
----
ERROR

SELECT element_at(a, 0) FROM n
----
ERROR

SELECT array(s, NULL).y, struct(id, s.x, 2), named_struct('k', a) FROM n ORDER BY id
----
[["",null],null]	{"id":5,"x":0,"col3":2}	{"k":[3,2]}
[["p","q"],null]	{"id":1,"x":1,"col3":2}	{"k":[3,1,null,1]}
[["p","q"],null]	{"id":4,"x":1,"col3":2}	{"k":[3,1,null,1]}
[null,null]	{"id":2,"x":null,"col3":2}	{"k":[]}
[null,null]	{"id":3,"x":null,"col3":2}	{"k":null}

SELECT slice(a, 2, 2), slice(a, -2, 9), array_repeat(s.x, id - 3), flatten(array(a, array(0))), array_compact(a) FROM n ORDER BY id
----
NULL	NULL	[]	NULL	NULL
[1,null]	[null,1]	[1]	[3,1,null,1,0]	[3,1,1]
[1,null]	[null,1]	[]	[3,1,null,1,0]	[3,1,1]
[2]	[3,2]	[0,0]	[3,2,0]	[3,2]
[]	[]	[]	[0]	[]

SELECT array_append(a, id), array_prepend(a, NULL), array_insert(a, 4, 9), array_insert(a, -4, 9) FROM n ORDER BY id
----
NULL	NULL	NULL	NULL
[2]	[null]	[null,null,null,9]	[9,null,null,null]
[3,1,null,1,1]	[null,3,1,null,1]	[3,1,null,9,1]	[3,9,1,null,1]
[3,1,null,1,4]	[null,3,1,null,1]	[3,1,null,9,1]	[3,9,1,null,1]
[3,2,5]	[null,3,2]	[3,2,null,9]	[9,null,3,2]

SELECT sort_array(a), sort_array(a, false), array_sort(a), array_min(a), array_max(s.y), arrays_zip(a, s.y) FROM n ORDER BY id
----
NULL	NULL	NULL	NULL	NULL	NULL
[2,3]	[3,2]	[2,3]	2	(empty)	[{"a":3,"y":""},{"a":2,"y":null}]
[]	[]	[]	NULL	NULL	NULL
[null,1,1,3]	[3,1,1,null]	[1,1,3,null]	1	q	[{"a":3,"y":"p"},{"a":1,"y":"q"},{"a":null,"y":null},{"a":1,"y":null}]
[null,1,1,3]	[3,1,1,null]	[1,1,3,null]	1	q	[{"a":3,"y":"p"},{"a":1,"y":"q"},{"a":null,"y":null},{"a":1,"y":null}]

SELECT array_contains(a, 2), array_position(a, 1), array_remove(a, 1), arrays_overlap(a, array(2)), array_distinct(a) FROM n ORDER BY id
----
NULL	2	[3,null]	NULL	[3,1,null]
NULL	2	[3,null]	NULL	[3,1,null]
NULL	NULL	NULL	NULL	NULL
false	0	[]	false	[]
true	0	[3,2]	true	[3,2]

SELECT array_union(a, array(2, NULL)), array_intersect(a, array(NULL, 1)), array_except(a, array(3)) FROM n ORDER BY id
----
NULL	NULL	NULL
[2,null]	[]	[]
[3,1,null,2]	[1,null]	[1,null]
[3,1,null,2]	[1,null]	[1,null]
[3,2,null]	[]	[2]

SELECT array_distinct(array(0d, -0d, double('NaN'), double('NaN'))), array_distinct(array(array(1), array(1), array()))
----
[0.0,NaN]	[[1],[]]

SELECT sequence(id, 3), sequence(1, 6, id) FROM n ORDER BY id
----
[1,2,3]	[1,2,3,4,5,6]
[2,3]	[1,3,5]
[3]	[1,4]
[4,3]	[1,5]
[5,4,3]	[1,6]

SELECT sequence(DATE '2024-01-31', DATE '2024-04-01', INTERVAL 1 MONTH), sequence(DATE '2024-03-01', DATE '2024-02-28'), sequence(TIMESTAMP '2024-03-09 12:00', TIMESTAMP '2024-03-11 12:00')
----
[2024-01-31,2024-02-29,2024-03-31]	[2024-03-01,2024-02-29,2024-02-28]	[2024-03-09 12:00:00,2024-03-10 12:00:00,2024-03-11 12:00:00]

SELECT sequence(1, 5, -1)
----
ERROR

SELECT sequence(1, 9000000000)
----
ERROR

SELECT map_keys(m), map_values(m), map_entries(m), map_contains_key(m, 'b'), map_concat(m, map('z', id)), map_from_entries(map_entries(m)) FROM n ORDER BY id
----
NULL	NULL	NULL	NULL	NULL	NULL
["a","b"]	[1,null]	[{"key":"a","value":1},{"key":"b","value":null}]	true	{"a":1,"b":null,"z":1}	{"a":1,"b":null}
["b","a"]	[null,1]	[{"key":"b","value":null},{"key":"a","value":1}]	true	{"a":1,"b":null,"z":4}	{"a":1,"b":null}
["c"]	[3]	[{"key":"c","value":3}]	false	{"c":3,"z":5}	{"c":3}
[]	[]	[]	false	{"z":2}	{}

SELECT map(1, 2, 1, 3)
----
ERROR

SELECT map(NULL, 2)
----
ERROR

SELECT map_from_arrays(array(1), array(1, 2))
----
ERROR

SELECT transform(a, x -> x + id), transform(a, (x, i) -> i), filter(a, (x, i) -> x > 1 OR i = 3), exists(a, x -> x = 2), forall(a, x -> x > 0) FROM n ORDER BY id
----
NULL	NULL	NULL	NULL	NULL
[4,2,null,2]	[0,1,2,3]	[3,1]	NULL	NULL
[7,5,null,5]	[0,1,2,3]	[3,1]	NULL	NULL
[8,7]	[0,1]	[3,2]	true	true
[]	[]	[]	false	true

SELECT transform(a, x -> transform(s.y, y -> concat(x, y, id))), transform(array(s), t -> t.x) FROM n ORDER BY id
----
NULL	[null]
[["35",null],["25",null]]	[0]
[["3p1","3q1"],["1p1","1q1"],[null,null],["1p1","1q1"]]	[1]
[["3p4","3q4"],["1p4","1q4"],[null,null],["1p4","1q4"]]	[1]
[]	[null]

SELECT exists(array(1, 0), x -> 1 / x = 1), forall(array(2, 0), x -> 2 / x = 2)
----
true	false

SELECT aggregate(a, 0, (t, x) -> t * 2 + coalesce(x, id)), aggregate(s.y, '', (t, y) -> t || y, t -> length(t) + id), reduce(a, array(0), (t, x) -> array_prepend(t, x)) FROM n ORDER BY id
----
0	NULL	[0]
31	3	[1,null,1,3,0]
37	6	[1,null,1,3,0]
8	NULL	[2,3,0]
NULL	NULL	NULL

SELECT zip_with(a, s.y, (x, y) -> concat(x, y)), map_zip_with(m, map('a', 5, 'd', 6), (k, x, y) -> coalesce(x, 0) + y) FROM n ORDER BY id
----
NULL	NULL
NULL	{"a":5,"d":6}
["3",null]	{"a":5,"c":null,"d":6}
["3p","1q",null,null]	{"a":6,"b":null,"d":6}
["3p","1q",null,null]	{"a":6,"b":null,"d":6}

SELECT map_filter(m, (k, v) -> v > 0), transform_keys(m, (k, v) -> k || id), transform_values(m, (k, v) -> array(v)) FROM n ORDER BY id
----
NULL	NULL	NULL
{"a":1}	{"a1":1,"b1":null}	{"a":[1],"b":[null]}
{"a":1}	{"a4":1,"b4":null}	{"a":[1],"b":[null]}
{"c":3}	{"c5":3}	{"c":[3]}
{}	{}	{}

SELECT array_sort(sequence(1, id * 3), (l, r) -> r % 4 - l % 4) FROM n ORDER BY id
----
[3,2,1]
[3,2,6,1,5,4]
[3,7,11,15,2,6,10,14,1,5,9,13,4,8,12]
[3,7,11,2,6,10,1,5,9,4,8,12]
[3,7,2,6,1,5,9,4,8]

SELECT transform(a, (x, y, z) -> x) FROM n
----
ERROR
