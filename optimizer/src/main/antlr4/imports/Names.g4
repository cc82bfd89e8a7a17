// Names. Few keywords are reserved: each group below is allowed wherever it leaves no doubt.
parser grammar Names;

path: name (DOT anyName)*;
tableName: functionName (DOT anyName)*;
nameList: OPEN anyName (COMMA anyName)* CLOSE;

// Anywhere, even as an alias without AS.
bareName
    : WORD | QUOTED_NAME | TIME_UNIT
    | ADD | ALTER | ANALYZE | ANY | ASC | BOTH | BUCKETS | BY | CASCADE | CLUSTERED | COLUMN | COLUMNS | COLUMN_STATS
    | COMMENT | COMPUTE | CONSTRAINT | COPY | CREATE | DESC | DESCRIBE | DISTRIBUTED | DROP | END | ENFORCED | EXPLAIN
    | EXTENDED | EXTERNAL | FILES | FILTER | FIRST | FOREIGN | FORMATTED | FULLSCAN | HASH | IF | INSERT | INTO | KEY
    | LAST | LEADING | LOCAL | LOCATION | NAME | NORELY | NOSCAN | NULLS | OPTIMIZE | OPTIONS | OUTER | OVERWRITE
    | PARTITION | PARTITIONED | PARTITIONS | POSITION | PRECISION | PRIMARY | QUERY | RATIO | REFERENCES | RELY
    | RENAME | REPLACE | REPLICATION | RESET | RESTRICT | ROWS | SAMPLE | SCHEMA | SCHEMAS | SET | SHOW | SORTED
    | STATISTICS | STATS | STORED | TABLES | TBLPROPERTIES | TEMPORARY | TIME | TO | TRAILING | TRIM | TRUNCATE
    | UNIQUE | UNKNOWN | USE | VACUUM | VARYING | VIEW | VIEWS | ZONE
    ;

// These can continue a query, so they are names only where an operand or a table is due.
functionName
    : bareName | UNSUPPORTED_CLAUSE
    | ANTI | BETWEEN | CROSS | DISTRIBUTE | DIV | ESCAPE | EXCEPT | FOR | FULL | GROUP | HAVING | ILIKE | IN | INNER | INTERSECT | IS
    | JOIN | LEFT | LIKE | LIMIT | NATURAL | OFFSET | ON | ORDER | RIGHT | RLIKE | SEMI | UNION | USING
    ;

// Before a parenthesis, these are not calls.
name: functionName | ALL | CAST | EXISTS | INTERVAL | LATERAL | TABLE | TRY_CAST | VALUES;

// Reserved: names only after AS, after a dot or in a list of names.
anyName: name | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | NOT | NULL | OR | SELECT | THEN | TRUE | WHEN | WHERE | WITH;
