// The words and symbols of SQL. Every keyword also belongs to one of the groups of names in Names.
lexer grammar SqlLexer;

options { caseInsensitive = true; }

ALL: 'ALL';
ANALYZE: 'ANALYZE';
AND: 'AND';
ANTI: 'ANTI';
ANY: 'ANY' | 'SOME';
AS: 'AS';
ASC: 'ASC';
BETWEEN: 'BETWEEN';
BOTH: 'BOTH';
BY: 'BY';
CASE: 'CASE';
CAST: 'CAST';
COLUMNS: 'COLUMNS';
COMPUTE: 'COMPUTE';
CREATE: 'CREATE';
CROSS: 'CROSS';
DESC: 'DESC';
DESCRIBE: 'DESCRIBE';
DISTINCT: 'DISTINCT';
DIV: 'DIV';
DROP: 'DROP';
ELSE: 'ELSE';
END: 'END';
ESCAPE: 'ESCAPE';
EXCEPT: 'EXCEPT' | 'MINUS';
EXISTS: 'EXISTS';
EXPLAIN: 'EXPLAIN';
EXTENDED: 'EXTENDED';
EXTERNAL: 'EXTERNAL';
FALSE: 'FALSE';
FILTER: 'FILTER';
FIRST: 'FIRST';
FOR: 'FOR';
FROM: 'FROM';
FULL: 'FULL';
GROUP: 'GROUP';
HAVING: 'HAVING';
IF: 'IF';
ILIKE: 'ILIKE';
IN: 'IN';
INNER: 'INNER';
INTERSECT: 'INTERSECT';
INTERVAL: 'INTERVAL';
IS: 'IS';
JOIN: 'JOIN';
LAST: 'LAST';
LATERAL: 'LATERAL';
LEADING: 'LEADING';
LEFT: 'LEFT';
LIKE: 'LIKE';
LIMIT: 'LIMIT';
LOCAL: 'LOCAL';
LOCATION: 'LOCATION';
NATURAL: 'NATURAL';
NOSCAN: 'NOSCAN';
NOT: 'NOT';
NULL: 'NULL';
NULLS: 'NULLS';
OFFSET: 'OFFSET';
ON: 'ON';
OPTIONS: 'OPTIONS';
OR: 'OR';
ORDER: 'ORDER';
OUTER: 'OUTER';
POSITION: 'POSITION';
QUERY: 'QUERY';
REPLACE: 'REPLACE';
RESET: 'RESET';
RIGHT: 'RIGHT';
RLIKE: 'RLIKE' | 'REGEXP';
SELECT: 'SELECT';
SEMI: 'SEMI';
SET: 'SET';
SHOW: 'SHOW';
STATISTICS: 'STATISTICS';
TABLE: 'TABLE';
TABLES: 'TABLES';
TEMPORARY: 'TEMPORARY' | 'TEMP';
THEN: 'THEN';
TIME: 'TIME';
TO: 'TO';
TRAILING: 'TRAILING';
TRIM: 'TRIM';
TRUE: 'TRUE';
TRY_CAST: 'TRY_CAST';
UNION: 'UNION';
UNKNOWN: 'UNKNOWN';
USING: 'USING';
VALUES: 'VALUES';
VIEW: 'VIEW';
WHEN: 'WHEN';
WHERE: 'WHERE';
WITH: 'WITH';
ZONE: 'ZONE';

TIME_UNIT: ('YEAR' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | ('MILLI' | 'MICRO')? 'SECOND') 'S'?;

// Words that start a clause which Troupe lacks. They are never taken for an alias, so that the error names them.
UNSUPPORTED_CLAUSE
    : 'CLUSTER' | 'COLLATE' | 'DISTRIBUTE' | 'OVER' | 'PIVOT' | 'QUALIFY' | 'SORT' | 'TABLESAMPLE' | 'UNPIVOT'
    | 'WINDOW' | 'WITHIN'
    ;

OPEN: '(';
CLOSE: ')';
COMMA: ',';
DOT: '.';
SEMICOLON: ';';
COLON: ':';
DOUBLE_COLON: '::';
QUESTION_MARK: '?';
EQUAL: '=' | '==';
NOT_EQUAL: '!=' | '<>';
NULL_SAFE_EQUAL: '<=>';
LESS: '<';
LESS_OR_EQUAL: '<=' | '!>';
GREATER: '>';
GREATER_OR_EQUAL: '>=' | '!<';
PLUS: '+';
MINUS: '-';
STAR: '*';
SLASH: '/';
PERCENT: '%';
CONCAT: '||';
BANG: '!';
TILDE: '~';
AMPERSAND: '&';
CARET: '^';
PIPE: '|';
SHIFT_LEFT: '<<';
SHIFT_RIGHT: '>>';
SHIFT_RIGHT_UNSIGNED: '>>>';
ARROW: '->';

NUMBER
    : DIGITS [LSY]
    | (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+-]? DIGITS)? ('D' | 'F' | 'BD')?
    ;

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;

WORD options { caseInsensitive = false; }: [\p{L}0-9_]+;
QUOTED_NAME: '`' (~'`' | '``')* '`';

LINE_COMMENT: '--' ('\\\n' | ~[\r\n])* -> skip;
COMMENT_START: '/*' -> pushMode(COMMENT), channel(HIDDEN);
SPACE options { caseInsensitive = false; }: [\p{White_Space}\uFEFF]+ -> skip;

// A quote that is a token of its own is one that is never closed.
OPEN_QUOTE: ['"`];
OTHER: .;

fragment DIGITS: [0-9]+;

mode COMMENT;

NESTED_COMMENT_START: '/*' -> pushMode(COMMENT), skip;
COMMENT_END: '*/' -> popMode, skip;
COMMENT_TEXT: (~[*/]+ | .) -> skip;
