SELECT id, to_json(from_json(j, 'n INT, d DECIMAL(5,2), a ARRAY<STRUCT<x: INT>>, m MAP<STRING, DATE>'))
FROM VALUES (1, '{"n":1,"d":1.5,"a":[{"x":1},null,{}],"m":{"k":"2024-02-29"}}'), (2, '{"m":null,"d":1.255,"other":[1],"n":-2}'),
  (3, '{"n":1.5,"d":2}'), (4, '{"a":[{"x":7},'), (5, NULL), (6, '{"a":[{"x":8}],"d":1e1}') AS t(id, j)
ORDER BY id
----
1	{"n":1,"d":1.50,"a":[{"x":1},null,{}],"m":{"k":"2024-02-29"}}
2	{"n":-2,"d":1.26}
3	{"d":2.00}
4	{}
5	NULL
6	{"d":10.00,"a":[{"x":8}]}
