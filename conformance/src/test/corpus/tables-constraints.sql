-- troupe
CREATE TABLE dept (id INT PRIMARY KEY, code STRING UNIQUE) DISTRIBUTE BY HASH(id) BUCKETS 2;
----

-- troupe
CREATE TABLE staff (id BIGINT, boss BIGINT REFERENCES staff, dept BIGINT, PRIMARY KEY (id), CONSTRAINT works FOREIGN KEY (dept) REFERENCES dept (id));
----

-- troupe
INSERT INTO dept VALUES (1, 'a'), (2, NULL), (3, NULL);
----

-- troupe
INSERT INTO dept VALUES (4, 'b'), (4, 'c');
----
ERROR UNIQUE_VIOLATION

-- troupe
INSERT INTO dept VALUES (4, 'a');
----
ERROR UNIQUE_VIOLATION

-- troupe
INSERT INTO dept VALUES (NULL, 'z');
----
ERROR NOT_NULL_ASSERT_VIOLATION

-- troupe
INSERT INTO staff VALUES (10, NULL, 1), (11, 10, NULL);
----

-- troupe
INSERT INTO staff VALUES (12, 10, 9);
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
INSERT INTO staff VALUES (12, 13, 1);
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
-- A parent keeps the rows that are referred to, also under a new name
ALTER TABLE dept RENAME TO unit;
----

-- troupe
TRUNCATE TABLE unit;
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
INSERT OVERWRITE unit VALUES (2, 'a');
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
DROP TABLE unit;
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
CREATE OR REPLACE TABLE unit (id INT PRIMARY KEY);
----
ERROR FOREIGN_KEY_VIOLATION

-- troupe
ALTER TABLE unit DROP CONSTRAINT dept_pkey;
----
ERROR INVALID_TABLE_DEFINITION

-- troupe
INSERT OVERWRITE unit VALUES (1, 'b');
----

-- troupe
SELECT staff.id, code FROM staff JOIN unit ON dept = unit.id;
----
10	b

-- troupe
DROP TABLE unit CASCADE;
----

-- troupe
INSERT INTO staff VALUES (12, 10, 9);
----

-- troupe
-- A new constraint is verified on the rows that exist
ALTER TABLE staff ADD UNIQUE (boss);
----
ERROR UNIQUE_VIOLATION

-- troupe
ALTER TABLE staff ADD UNIQUE (boss, dept);
----

-- troupe
ALTER TABLE staff DROP CONSTRAINT staff_boss_fkey;
----

-- troupe
ALTER TABLE staff DROP CONSTRAINT staff_pkey;
----

-- troupe
ALTER TABLE staff ADD PRIMARY KEY (dept);
----
ERROR NOT_NULL_ASSERT_VIOLATION

-- troupe
-- Keys are equal as SQL compares them
CREATE TABLE odd (x DOUBLE UNIQUE, c CHAR(2) UNIQUE, n INT UNIQUE NOT ENFORCED);
----

-- troupe
INSERT INTO odd VALUES (0.0, 'a', 1), (double('NaN'), 'b', 1);
----

-- troupe
INSERT INTO odd (x) VALUES (double('-0.0'));
----
ERROR UNIQUE_VIOLATION

-- troupe
INSERT INTO odd (x) VALUES (double('NaN'));
----
ERROR UNIQUE_VIOLATION

-- troupe
INSERT INTO odd (c) VALUES ('a ');
----
ERROR UNIQUE_VIOLATION

-- troupe
SELECT DISTINCT n FROM odd;
----
1

-- troupe
CREATE TABLE loose (n INT REFERENCES odd (n));
----
ERROR INVALID_TABLE_DEFINITION
