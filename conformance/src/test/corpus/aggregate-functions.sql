CREATE TEMPORARY VIEW g AS SELECT * FROM VALUES (1, 5, 'e', 1.5), (1, 3, 'c', 2.5), (1, 3, NULL, 2.5), (1, NULL, 'z', NULL), (1, 12, 'a', 99999999999999999999.5), (2, 7, NULL, 0.5), (3, NULL, NULL, NULL) AS t(k, n, s, d)
----

SELECT k, min_by(s, d), max_by(s, n), max_by(n, s), bit_and(n), bit_or(n), bit_xor(n), mode(n), mode(d), median(n), percentile(n, array(0.1, 0.9)), percentile_approx(n, 0.9), approx_count_distinct(s), sort_array(collect_list(s)), sort_array(collect_set(n)), regr_count(n, d), regr_avgx(n, d) FROM g GROUP BY k
----
1	e	a	NULL	0	15	9	3	2.5	4.0	[3.0,9.900000000000002]	12	4	["a","c","e","z"]	[3,5,12]	4	25000000000000000001.50000
2	NULL	NULL	NULL	7	7	7	7	0.5	7.0	[7.0,7.0]	7	0	[]	[7]	1	0.50000
3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	0	[]	[]	0	NULL

SELECT k, listagg(s, '-') WITHIN GROUP (ORDER BY n DESC NULLS FIRST), percentile_disc(0.3) WITHIN GROUP (ORDER BY n DESC), mode() WITHIN GROUP (ORDER BY s DESC) FROM g GROUP BY k
----
1	z-a-e-c	5.0	z
2	NULL	7.0	NULL
3	NULL	NULL	NULL

SELECT k, listagg(DISTINCT n) WITHIN GROUP (ORDER BY n) FROM g GROUP BY k
----
1	3512
2	7
3	NULL

SELECT k, percentile(DISTINCT n, 0.5), count(DISTINCT s), first(k), last(s, true) FILTER (WHERE n = 5), any_value(s) FILTER (WHERE k = 2) FROM g GROUP BY k
----
1	5.0	4	1	e	NULL
2	7.0	0	2	NULL	NULL
3	NULL	0	3	NULL	NULL

SELECT first(n), collect_list(n), approx_count_distinct(n), median(n), listagg(s), try_sum(n), bit_and(n) FROM g WHERE k > 3
----
NULL	[]	0	NULL	NULL	NULL	NULL

SELECT approx_count_distinct(id % 900), approx_count_distinct(id), approx_count_distinct(string(id), 0.01), median(id), max_by(id, -id), size(collect_set(id % 10)) FROM range(3000)
----
919	2770	3037	1499.5	0	10

SELECT try_sum(l), try_avg(l), try_sum(d) FROM VALUES (9223372036854775807L, 99999999999999999999999999999999999999), (1L, 99999999999999999999999999999999999999), (1L, 1) AS t(l, d)
----
NULL	3.0744573456182584E18	NULL
