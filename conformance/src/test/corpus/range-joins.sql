SELECT count(*), sum(a.id * b.id) FROM range(90) a JOIN range(40) b ON a.id >= b.id * 2 AND a.id < b.id * 3
----
645	1024145

SELECT count(*), count(a.id), count(b.id) FROM range(50) a FULL JOIN range(40) b ON a.id * 3 BETWEEN b.id * 5 + 9 AND b.id * 5 + 10
----
71	50	40

SELECT count(*), sum(a.id) FROM range(60) a WHERE NOT EXISTS (SELECT 1 FROM range(40) b WHERE b.id * 2 < a.id + 1 AND b.id * 2 + 1 > a.id)
----
30	900

-- An operand that fails for a row which an earlier conjunct has turned away.
SELECT count(*) FROM range(30) a JOIN range(40) b ON a.id * b.id != 0 AND 600 div a.id < b.id
----
164

SELECT count(*) FROM range(30) a JOIN range(40) b ON a.id * b.id != 0 AND a.id > 600 div b.id
----
164
