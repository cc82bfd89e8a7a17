// The syntax of SQL. It is parsed with SLL prediction alone, so no choice may depend on the rule that called.
parser grammar SqlGrammar;

options { tokenVocab = SqlLexer; }

wholeStatement: statement SEMICOLON* EOF;
wholeItem: item EOF;
wholeType: type EOF;

// Statements

statement
    : query                                                                         # queryStatement
    | EXPLAIN EXTENDED? query                                                       # explain
    | CREATE (OR REPLACE)? TEMPORARY VIEW anyName nameList?
        (AS query | USING format=anyName optionList?)                               # createView
    | CREATE EXTERNAL? TABLE (IF NOT EXISTS)? path (OPEN column (COMMA column)* CLOSE)?
        (USING format=anyName)? (optionList | LOCATION string)* (AS query)?         # createTable
    | DROP (TABLE | VIEW) (IF EXISTS)? path                                         # drop
    | ANALYZE TABLE path COMPUTE STATISTICS
        (NOSCAN | FOR ALL COLUMNS | FOR COLUMNS anyName (COMMA anyName)*)?          # analyze
    | SHOW TABLES                                                                   # showTables
    | (DESC | DESCRIBE) (TABLE? path | QUERY? query)                                # describe
    | SET TIME ZONE (string | LOCAL)                                                # setTimeZone
    | SET (settingKey (EQUAL settingValue)?)?                                       # set
    | RESET settingKey?                                                             # reset
    ;

column: anyName type (NOT NULL)?;
optionList: OPTIONS OPEN option (COMMA option)* CLOSE;
option: (path | key=STRING) EQUAL? setting=(STRING | NUMBER | TRUE | FALSE);
settingKey: anyName ((DOT | MINUS) anyName)*;
settingValue: (~SEMICOLON)+;

// Queries

query
    : (WITH definition (COMMA definition)*)? intersection (setOperator intersection)*
        (ORDER BY sortKey (COMMA sortKey)*)? (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)?
    ;

definition: name nameList? AS? OPEN query CLOSE;
setOperator: (UNION | EXCEPT) quantifier?;
intersection: block (intersectOperator block)*;
intersectOperator: INTERSECT quantifier?;
quantifier: ALL | DISTINCT;
sortKey: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

block
    : SELECT quantifier? item (COMMA item)* (FROM (source | values) join*)? (WHERE where=expression)?
        (GROUP BY keys+=expression (COMMA keys+=expression)*)? (HAVING having=expression)?  # select
    | values                                                                                # valuesBlock
    | TABLE path                                                                            # tableBlock
    | OPEN query CLOSE                                                                      # nestedBlock
    ;

item: star | expression (AS anyName | bareName)?;
star: (name DOT (anyName DOT)*)? STAR;
values: VALUES expression (COMMA expression)* alias?;

join
    : COMMA LATERAL? (values | source)
    | NATURAL? joinType? JOIN LATERAL? (values | source) (ON expression | USING nameList)?
    ;

joinType: INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI);

source
    : functionName OPEN (expression (COMMA expression)*)? CLOSE alias?              # functionSource
    | tableName alias?                                                              # tableSource
    | OPEN query CLOSE alias?                                                       # querySource
    | OPEN source join* CLOSE alias?                                                # joinSource
    ;

alias: (AS anyName | bareName) nameList?;

// Expressions, from the loosest operator to the tightest

expression: conjunction (OR conjunction)*;
conjunction: predicate (AND predicate)*;
predicate: negations+=(NOT | BANG)* value test?;

test
    : NOT? BETWEEN value AND value                                                  # between
    | NOT? IN OPEN (expression (COMMA expression)* | query) CLOSE                   # in
    | NOT? (LIKE | ILIKE) (ANY | ALL) OPEN expression (COMMA expression)* CLOSE     # likeSeveral
    | NOT? operator=(LIKE | ILIKE | RLIKE) value (ESCAPE string)?                   # like
    | IS NOT? what=(NULL | UNKNOWN | TRUE | FALSE)                                  # is
    | IS NOT? DISTINCT FROM value                                                   # isDistinct
    ;

value
    : primary (DOUBLE_COLON type)*                                                  # operand
    | operator=(MINUS | PLUS | TILDE) value                                         # prefix
    | value operator=(STAR | SLASH | PERCENT | DIV) value                           # infix
    | value operator=(PLUS | MINUS | CONCAT) value                                  # infix
    | value operator=(SHIFT_LEFT | SHIFT_RIGHT | SHIFT_RIGHT_UNSIGNED) value        # infix
    | value operator=AMPERSAND value                                                # infix
    | value operator=CARET value                                                    # infix
    | value operator=PIPE value                                                     # infix
    | value operator=(EQUAL | NOT_EQUAL | NULL_SAFE_EQUAL | LESS | LESS_OR_EQUAL
        | GREATER | GREATER_OR_EQUAL) value                                         # infix
    ;

primary
    : NUMBER                                                                        # number
    | string                                                                        # text
    | (NULL | TRUE | FALSE)                                                         # truthValue
    | INTERVAL (amount TIME_UNIT TO TIME_UNIT | (amount TIME_UNIT)+ | STRING)       # interval
    | (WORD | TIME) STRING                                                          # typedLiteral
    | (QUESTION_MARK | COLON anyName)                                               # parameter
    | CASE subject=expression? branch+ (ELSE otherwise=expression)? END             # case
    | (CAST | TRY_CAST) OPEN expression AS type CLOSE                               # cast
    | EXISTS OPEN query CLOSE                                                       # exists
    | OPEN query CLOSE                                                              # subquery
    | OPEN expression (COMMA expression)* CLOSE                                     # parentheses
    | POSITION OPEN value IN value CLOSE                                            # position
    | TRIM OPEN (BOTH | LEADING | TRAILING) characters=expression? FROM from=expression CLOSE  # trim
    | functionName OPEN quantifier? (star | arguments+=expression (COMMA arguments+=expression)*)?
        (FROM from=expression (FOR length=expression)?)? CLOSE
        (FILTER OPEN WHERE filter=expression CLOSE)?                                # call
    | path                                                                          # reference
    ;

branch: WHEN expression THEN expression;
amount: (PLUS | MINUS)? (NUMBER | STRING);
string: STRING+;

type
    : INTERVAL TIME_UNIT (TO TIME_UNIT)?                                            # intervalType
    | (WORD | TIME) (OPEN NUMBER (COMMA NUMBER)? CLOSE)?                            # namedType
    ;

// Names. Few keywords are reserved: each group below is allowed wherever it leaves no doubt.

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
