parser grammar Statements;

import Tables;

statement
    : query                                                                         # queryStatement
    | EXPLAIN bareName* (OPEN explainOption (COMMA explainOption)* CLOSE)? query    # explain
    | CREATE (OR REPLACE)? TEMPORARY VIEW anyName (viewColumns | columnTypes)?
        (COMMENT STRING)? (AS query | USING format=anyName optionList?)             # createTemporaryView
    | ADVISE DISTRIBUTION FOR OPEN query CLOSE (COMMA OPEN query CLOSE)*            # advise
    | with? INSERT OVERWRITE DIRECTORY STRING (USING | STORED AS) anyName
        optionList? query                                                           # writeDirectory
    | catalogCommand                                                                # onCatalog
    | CACHE LAZY? TABLE path optionList? (AS? query)?                               # cacheTable
    | UNCACHE TABLE ifExists? path                                                  # uncacheTable
    | CLEAR CACHE                                                                   # clearCache
    | SET TIME ZONE (LOCAL | primary)                                               # setTimeZone
    | SET (settingKey ((EQUAL | TO) settingValue)?)?                                # set
    | RESET settingKey?                                                             # reset
    | SHOW settingKey                                                               # showSetting
    ;

columnTypes: OPEN fieldType (COMMA fieldType)* CLOSE;
explainOption: bareName anyName?;
settingKey: anyName ((DOT | MINUS) anyName)*;
settingValue: (~SEMICOLON)+;
