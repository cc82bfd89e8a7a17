parser grammar Statements;

statement
    : query                                                                         # queryStatement
    | EXPLAIN bareName* (OPEN explainOption (COMMA explainOption)* CLOSE)? query    # explain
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
    | SHOW settingKey                                                               # showSetting
    ;

column: anyName type (NOT NULL)?;
explainOption: bareName anyName?;
optionList: OPTIONS OPEN option (COMMA option)* CLOSE;
option: (path | key=STRING) EQUAL? setting=(STRING | NUMBER | TRUE | FALSE);
settingKey: anyName ((DOT | MINUS) anyName)*;
settingValue: (~SEMICOLON)+;
