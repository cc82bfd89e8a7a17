// Names. Few keywords are reserved: each group below is allowed wherever it leaves no doubt.
parser grammar Names;

path: name (DOT anyName)*;
tableName: functionName (DOT anyName)*;
nameList: OPEN anyName (COMMA anyName)* CLOSE;

// Anywhere, even as an alias without AS.
bareName
    : WORD | QUOTED_NAME | TIME_UNIT
    | ANALYZE | ANY | ASC | BOTH | BY | COLUMNS | COMPUTE | CREATE | DESC | DESCRIBE | DROP | END | EXPLAIN | EXTENDED
    | EXTERNAL | FILTER | FIRST | IF | LAST | LEADING | LOCAL | LOCATION | NOSCAN | NULLS | OPTIONS | OUTER | POSITION
    | QUERY | REPLACE | RESET | SET | SHOW | STATISTICS | TABLES | TEMPORARY | TIME | TO | TRAILING | TRIM | UNKNOWN
    | VIEW | ZONE
    ;

// These can continue a query, so they are names only where an operand or a table is due.
functionName
    : bareName | UNSUPPORTED_CLAUSE
    | ANTI | BETWEEN | CROSS | DIV | ESCAPE | EXCEPT | FOR | FULL | GROUP | HAVING | ILIKE | IN | INNER | INTERSECT | IS
    | JOIN | LEFT | LIKE | LIMIT | NATURAL | OFFSET | ON | ORDER | RIGHT | RLIKE | SEMI | UNION | USING
    ;

// Before a parenthesis, these are not calls.
name: functionName | ALL | CAST | EXISTS | INTERVAL | LATERAL | TABLE | TRY_CAST | VALUES;

// Reserved: names only after AS, after a dot or in a list of names.
anyName: name | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | NOT | NULL | OR | SELECT | THEN | TRUE | WHEN | WHERE | WITH;
