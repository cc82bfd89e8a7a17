CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES (1, 10, 5, 1.50), (1, 10, NULL, 2.25), (1, 20, 7, NULL), (2, 10, 1, 0.75), (2, 30, 0, 9.00), (3, NULL, 4, 4.00), (NULL, 20, 2, 1.00), (9, 20, 3, 3.00) AS v(customer, item, quantity, price)
----

CREATE TEMPORARY VIEW customers AS SELECT * FROM VALUES (1, 'ann', 'north'), (2, 'bob', 'north'), (2, 'bea', 'south'), (3, 'cy', NULL), (4, 'di', 'south'), (NULL, 'ed', 'west') AS v(id, name, region)
----

-- Aggregation below a join, which repeats and drops groups.
SELECT region, count(*), count(quantity), sum(price), avg(quantity), min(name), max(item) FROM sales JOIN customers ON customer = id GROUP BY region
----
NULL	1	1	4.00	4.0	cy	NULL
north	5	4	13.50	3.25	ann	30
south	2	2	9.75	0.5	bea	30

SELECT name, count(quantity), sum(price), avg(quantity), min(item) FROM customers LEFT JOIN sales ON customer = id GROUP BY name
----
ann	2	3.75	6.0	10
bea	2	9.75	0.5	10
bob	2	9.75	0.5	10
cy	1	4.00	4.0	NULL
di	0	NULL	NULL	NULL
ed	0	NULL	NULL	NULL

SELECT name, count(*), count(coalesce(quantity, 0)) FROM customers LEFT JOIN sales ON customer = id GROUP BY name
----
ann	3	3
bea	2	2
bob	2	2
cy	1	1
di	1	1
ed	1	1

SELECT count(*), sum(quantity) FROM sales LEFT JOIN customers ON customer = id
----
10	23

SELECT count(*), sum(quantity) FROM sales JOIN customers ON customer = id + 100
----
0	NULL

SELECT item, count(*) FROM sales WHERE NOT EXISTS (SELECT 1 FROM customers WHERE id = customer) GROUP BY item
----
20	2

SELECT DISTINCT region, item FROM sales JOIN customers ON customer <=> id
----
NULL	NULL
north	10
north	20
north	30
south	10
south	30
west	20

-- The join guards the division.
SELECT name, sum(100 div quantity) FROM sales JOIN customers ON customer = id WHERE name = 'ann' GROUP BY name
----
ann	34

-- Aggregation above a join, which is right only if the other side's rows differ.
SELECT id, total FROM (SELECT DISTINCT id FROM customers) JOIN (SELECT customer, sum(quantity) + 1 AS total FROM sales GROUP BY customer HAVING count(*) > 1) ON customer = id AND total > id
----
1	13

SELECT id, total FROM customers JOIN (SELECT customer, sum(quantity) AS total FROM sales GROUP BY customer) ON customer = id
----
1	12
2	1
2	1
3	4

-- The outer keys restrict a subquery.
SELECT name, (SELECT count(*) FROM sales WHERE customer = id), (SELECT max(price) FROM sales WHERE customer <=> id) FROM customers WHERE name < 'f'
----
ann	3	2.25
bea	2	9.00
bob	2	9.00
cy	1	4.00
di	0	NULL
ed	0	1.00

SELECT customer, total, name FROM (SELECT customer, sum(quantity) AS total FROM sales GROUP BY customer) LEFT JOIN customers ON customer = id AND region = 'south'
----
1	12	NULL
2	1	bea
3	4	NULL
9	3	NULL
NULL	2	NULL

SELECT name FROM customers WHERE id NOT IN (SELECT customer FROM sales WHERE item = 10 GROUP BY customer HAVING count(*) > 1)
----
bea
bob
cy
di

-- A common table expression, whose readers want different rows and columns.
WITH totals AS (SELECT customer, item, sum(quantity) AS q, max(price) AS p FROM sales GROUP BY customer, item)
SELECT a.customer, a.q, b.p FROM totals a JOIN totals b ON a.customer = b.customer WHERE a.item = 10 AND b.item > 10
----
1	5	NULL
2	1	9.00

WITH totals AS (SELECT customer, sum(quantity) AS q FROM sales GROUP BY customer), large AS (SELECT * FROM totals WHERE q > (SELECT avg(q) FROM totals))
SELECT * FROM large UNION ALL SELECT * FROM large WHERE customer = 1 UNION ALL SELECT * FROM totals WHERE customer IS NULL
----
1	12
1	12
NULL	2

-- Random values are drawn once.
WITH drawn AS (SELECT name, rand() AS r FROM customers) SELECT count(*) FROM drawn a JOIN drawn b ON a.r = b.r
----
6

SELECT count(*) FROM (SELECT name, rand() AS r FROM customers) a JOIN (SELECT name, rand() AS r FROM customers) b ON a.r = b.r
----
0

-- Scalar aggregates over one table.
SELECT (SELECT count(*) FROM range(50) WHERE id < 10), (SELECT avg(id) FROM range(50) WHERE id BETWEEN 5 AND 20), (SELECT sum(100 div id) FROM range(50) WHERE id > 40), (SELECT max(id) FROM range(50) WHERE id > 99)
----
10	12.5	18	NULL

SELECT * FROM (SELECT count(DISTINCT id % 7), count(id) FROM range(50) WHERE id < 5), (SELECT count(DISTINCT id % 7), sum(id) FROM range(50) WHERE id > 99)
----
5	5	0	NULL

SELECT * FROM (SELECT count(*) FROM range(20) a, range(9) b WHERE a.id = b.id AND a.id > 2 AND b.id < 5), (SELECT sum(a.id) FROM range(20) a, range(9) b WHERE a.id = b.id AND a.id > 6 AND b.id < 8)
----
2	7

-- Dependencies among columns.
SELECT customer, customer + 1, id, count(*) FROM sales JOIN customers ON customer = id GROUP BY 1, 2, 3
----
1	2	1	3
2	3	2	4
3	4	3	1

SELECT item, region, count(*) FROM sales, customers WHERE item = 99 AND region = 'north' GROUP BY 1, 2
----

SELECT one, count(*) FROM customers LEFT JOIN (SELECT customer, 1 AS one FROM sales) ON customer = id GROUP BY one, region
----
1	1
1	2
1	5
NULL	1
NULL	1

SELECT quantity div 3 AS third, quantity FROM sales ORDER BY third, quantity
---- ordered
NULL	NULL
0	0
0	1
0	2
1	3
1	4
1	5
2	7

SELECT quantity div 3 AS third, quantity FROM sales ORDER BY third DESC, quantity
---- ordered
2	7
1	3
1	4
1	5
0	0
0	1
0	2
NULL	NULL

SELECT id + 1 FROM (SELECT id FROM range(20) ORDER BY id DESC LIMIT 4) WHERE id <> 18 ORDER BY 1 DESC
---- ordered
20
18
17

SELECT count(*) FROM (SELECT id FROM range(400000) LIMIT 140000 OFFSET 131000)
----
140000
