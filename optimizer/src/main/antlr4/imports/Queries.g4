parser grammar Queries;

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
