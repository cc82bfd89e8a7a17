// Names. Few keywords are reserved: each group below is allowed wherever it leaves no doubt.
parser grammar Names;

path: name (DOT anyName)*;
tableName: functionName (DOT anyName)*;
nameList: OPEN anyName (COMMA anyName)* CLOSE;

// Anywhere, even as an alias without AS.
bareName
    : WORD | QUOTED_NAME | TIME_UNIT
    | ADD | ALTER | ANALYZE | ANY | ASC | BOTH | BUCKET | BUCKETS | BY | CASCADE | CLUSTERED | COLUMN | COLUMNS
    | COLUMN_STATS | COMMENT | COMPUTE | CONSTRAINT | COPY | CREATE | CUBE | CURRENT | DESC | DESCRIBE | DISTRIBUTED
    | DROP | END | ENFORCED | EXCLUDE | EXPLAIN | EXTENDED | EXTERNAL | FILES | FILTER | FIRST | FOLLOWING | FOREIGN
    | FORMATTED | FULLSCAN | GROUPING | HASH | IF | IGNORE | INCLUDE | INSERT | INTO | KEY | LAST | LEADING | LOCAL
    | LOCATION | NAME | NORELY | NOSCAN | NULLS | OF | OPTIMIZE | OPTIONS | OUT | OUTER | OVERWRITE | PARTITION
    | PARTITIONED | PARTITIONS | PERCENT_WORD | POSITION | PRECEDING | PRECISION | PRIMARY | QUERY | RANGE | RATIO
    | RECURSION | RECURSIVE | REFERENCES | RELY | RENAME | REPEATABLE | REPLACE | REPLICATION | RESET | RESPECT
    | RESTRICT | ROLLUP | ROW | ROWS | SAMPLE | SCHEMA | SCHEMAS | SET | SETS | SHOW | SORTED | STATISTICS | STATS
    | STORED | TABLES | TBLPROPERTIES | TEMPORARY | TIME | TO | TRAILING | TRIM | TRUNCATE | UNBOUNDED | UNIQUE
    | ADVISE | DISTRIBUTION | UNKNOWN | USE | VACUUM | VARYING | VIEW | VIEWS | ZONE
    ;

// These can continue a query, so they are names only where an operand or a table is due.
functionName
    : bareName | UNSUPPORTED_CLAUSE
    | ANTI | BETWEEN | CROSS | DISTRIBUTE | DIV | ESCAPE | EXCEPT | FOR | FULL | GROUP | HAVING | ILIKE | IN | INNER
    | INTERSECT | IS | JOIN | LEFT | LIKE | LIMIT | NATURAL | OFFSET | ON | ORDER | OVER | PIVOT | QUALIFY | RIGHT
    | CLUSTER | RLIKE | SEMI | SORT | TABLESAMPLE | UNION | UNPIVOT | USING | WINDOW | WITHIN
    ;

// Before a parenthesis, these are not calls.
name: functionName | ALL | CAST | EXISTS | INTERVAL | LATERAL | TABLE | TRY_CAST | VALUES;

// Reserved: names only after AS, after a dot or in a list of names.
anyName: name | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | NOT | NULL | OR | SELECT | THEN | TRUE | WHEN | WHERE | WITH;
