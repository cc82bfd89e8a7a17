// Expressions, from the loosest operator to the tightest
parser grammar Expressions;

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
    : primary accessor* (DOUBLE_COLON type)*                                                  # operand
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
    | EXISTS OPEN expression COMMA lambda CLOSE                                    # existsElement
    | OPEN field (COMMA field)* CLOSE                                               # parentheses
    | POSITION OPEN value IN value CLOSE                                            # position
    | TRIM OPEN (BOTH | LEADING | TRAILING) characters=expression? FROM from=expression CLOSE  # trim
    | functionName OPEN quantifier? (arguments+=argument (COMMA arguments+=argument)*)?
        (IGNORE NULLS)? ((PLACING placing=expression)? FROM from=expression (FOR length=expression)?)? CLOSE
        (WITHIN GROUP OPEN ORDER BY sortKey (COMMA sortKey)* CLOSE)?
        (FILTER OPEN WHERE filter=expression CLOSE)?
        ((IGNORE | RESPECT) NULLS)? (OVER window)?                                  # call
    | star                                                                          # starred
    | path                                                                          # reference
    ;

accessor: OPEN_BRACKET expression CLOSE_BRACKET | DOT anyName;
argument: lambda | star | field;
lambda: (name | OPEN name (COMMA name)* CLOSE) ARROW expression;
field: expression (AS anyName)?;
branch: WHEN expression THEN expression;
amount: (PLUS | MINUS)? (NUMBER | STRING);
string: STRING+;

type
    : INTERVAL TIME_UNIT (TO TIME_UNIT)?                                            # intervalType
    | WORD (LESS (type (COMMA type)? | fieldType (COMMA fieldType)*)? GREATER | NOT_EQUAL) # nestedType
    | (WORD | TIME) (VARYING | PRECISION)? (OPEN NUMBER (COMMA NUMBER)? CLOSE)?     # namedType
    ;

fieldType: anyName COLON? type (NOT NULL)? (COMMENT string)?;
