parser grammar Queries;

query
    : with? intersection (setOperator intersection)*
        (ORDER BY sortKey (COMMA sortKey)* | partitions)? windows?
        (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)?
    ;

partitions
    : CLUSTER BY expression (COMMA expression)*
    | DISTRIBUTE BY expression (COMMA expression)* (SORT BY sortKey (COMMA sortKey)*)?
    | SORT BY sortKey (COMMA sortKey)*
    ;

with: WITH RECURSIVE? definition (COMMA definition)*;

definition
    : name nameList? (max=WORD RECURSION level=WORD levels=NUMBER)? AS? OPEN query CLOSE
    | OPEN query CLOSE AS name
    ;

setOperator: (UNION | EXCEPT) quantifier?;
intersection: block (intersectOperator block)*;
intersectOperator: INTERSECT quantifier?;
quantifier: ALL | DISTINCT;
sortKey: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

block
    : SELECT quantifier? item (COMMA item)* (FROM inputs)? (WHERE where=expression)?
        groupBy? (HAVING having=expression)? windows? (QUALIFY qualify=expression)?         # select
    | values                                                                                # valuesBlock
    | TABLE path                                                                            # tableBlock
    | OPEN query CLOSE                                                                      # nestedBlock
    ;

inputs: LATERAL? (source | values) join*;
item: star | expression (AS anyName | AS nameList | bareName)?;
star: (name DOT (anyName DOT)*)? STAR (EXCEPT OPEN path (COMMA path)* CLOSE)?;
values: VALUES expression (COMMA expression)* alias?;

groupBy: GROUP BY groupKey (COMMA groupKey)* (WITH subtotals=(ROLLUP | CUBE) | groupingSets)?;
groupingSets: GROUPING SETS OPEN groupKey (COMMA groupKey)* CLOSE;

groupKey
    : subtotals=(ROLLUP | CUBE) OPEN elements+=expression (COMMA elements+=expression)* CLOSE
    | groupingSets
    | OPEN CLOSE
    | plain=expression
    ;

windows: WINDOW windowDefinition (COMMA windowDefinition)*;
windowDefinition: anyName AS window;

window
    : bareName
    | OPEN bareName CLOSE
    | OPEN ((PARTITION | DISTRIBUTE) BY expression (COMMA expression)*)? ((ORDER | SORT) BY sortKey (COMMA sortKey)*)?
        ((ROWS | RANGE) (BETWEEN boundary AND boundary | boundary))? CLOSE
    ;

boundary: CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING);

join
    : COMMA LATERAL? (values | source)
    | NATURAL? joinType? JOIN LATERAL? (values | source) (ON expression | USING nameList)?
    | (pivot | unpivot) alias?
    | lateralView
    ;

lateralView
    : LATERAL VIEW OUTER? functionName OPEN (expression (COMMA expression)*)? CLOSE
        table=bareName? (AS? columns+=bareName (COMMA columns+=bareName)*)?
    ;

pivot: PIVOT OPEN item (COMMA item)* FOR value IN OPEN heading (COMMA heading)* CLOSE CLOSE;

unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)?
        OPEN (valueName=anyName | nameList) FOR labelName=anyName IN OPEN heading (COMMA heading)* CLOSE CLOSE
    ;

heading: expression (AS anyName | bareName)?;

sample
    : TABLESAMPLE OPEN (part=NUMBER PERCENT_WORD | expression ROWS | BUCKET part=NUMBER OUT OF whole=NUMBER) CLOSE
        (REPEATABLE OPEN seed=NUMBER CLOSE)?
    ;

joinType: INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI);

source
    : functionName OPEN (expression (COMMA expression)*)? CLOSE alias?              # functionSource
    | tableName sample? alias?                                                      # tableSource
    | OPEN query CLOSE sample? alias?                                               # querySource
    | OPEN source join* CLOSE sample? alias?                                        # joinSource
    ;

alias: (AS anyName | bareName) nameList?;
