CREATE TEMPORARY VIEW p AS SELECT * FROM VALUES (1, 1, 2), (1, 2, 5), (1, 4, 6), (1, 9, 1), (1, NULL, 3), (2, 7, 7), (3, NULL, NULL) AS t(k, y, x)
----

SELECT k, round(stddev_samp(y), 9), round(stddev_pop(y), 9), round(variance(y), 9), round(var_pop(y), 9), round(skewness(y), 9), round(kurtosis(y), 9) FROM p GROUP BY k
----
1	3.559026084	3.082207001	12.666666667	9.5	0.768417258	-1.0
2	NULL	0.0	NULL	0.0	NULL	NULL
3	NULL	NULL	NULL	NULL	NULL	NULL

SELECT k, round(covar_samp(y, x), 9), round(covar_pop(y, x), 9), round(corr(y, x), 9), round(regr_slope(y, x), 9), round(regr_intercept(y, x), 9), round(regr_r2(y, x), 9), round(regr_sxx(y, x), 9), round(regr_syy(y, x), 9), round(regr_sxy(y, x), 9) FROM p GROUP BY k
----
1	-3.666666667	-2.75	-0.432789211	-0.647058824	6.264705882	0.187306502	17.0	38.0	-11.0
2	NULL	0.0	NULL	NULL	NULL	NULL	0.0	0.0	0.0
3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

SELECT round(stddev(id), 6), round(skewness(id * id), 6), round(kurtosis(id * id), 6), round(corr(id, id % 7), 6) FROM range(1000)
----
288.819436	0.639414	-0.856546	0.004337

SELECT rand(0), rand(42), randn(7), randstr(8, 3), uniform(10, 20, 0)
----
0.7604953758285915	0.619189370225301	-1.773755556110447	nurJIpH4	17

SELECT count(DISTINCT r), count(DISTINCT i), count(DISTINCT u) FROM (SELECT rand(1) r, monotonically_increasing_id() i, uuid() u FROM (SELECT * FROM range(200) UNION ALL SELECT * FROM range(200)))
----
400	400	400
