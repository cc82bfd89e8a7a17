// The statements about schemas, tables and their statistics.
parser grammar Tables;

catalogCommand
    : CREATE SCHEMA ifNotExists? anyName (COMMENT STRING)?                          # createSchema
    | DROP SCHEMA ifExists? anyName (CASCADE | RESTRICT)?                           # dropSchema
    | USE SCHEMA? path                                                              # useSchema
    | CREATE (OR REPLACE)? EXTERNAL? TABLE ifNotExists? path
        (OPEN tableElement (COMMA tableElement)* CLOSE)? tableClause* (AS query)?   # createTable
    | CREATE TABLE ifNotExists? path LIKE path                                      # createTableLike
    | CREATE (OR REPLACE)? VIEW ifNotExists? path viewColumns?
        (COMMENT STRING)? AS query                                                  # createView
    | CREATE (OR REPLACE)? MATERIALIZED VIEW ifNotExists? path nameList?
        tableClause* AS query                                                       # createMaterialized
    | REFRESH MATERIALIZED VIEW path                                                # refreshMaterialized
    | (REFRESH TABLE | MSCK? REPAIR TABLE) path                                     # refresh
    | ALTER TABLE path (RECOVER PARTITIONS | ADD ifNotExists? partition+)           # findPartitions
    | DROP MATERIALIZED VIEW ifExists? path                                         # dropMaterialized
    | DROP (TABLE | VIEW) ifExists? path (CASCADE | RESTRICT | PURGE)?              # drop
    | ALTER (TABLE | VIEW) path RENAME TO path                                      # rename
    | ALTER TABLE path layout                                                       # redistribute
    | ALTER TABLE path alteration                                                   # alter
    | with? insertion                                                               # insert
    | with? FROM inputs insertion+                                                  # insertEach
    | COPY path nameList? FROM STRING WITH?
        (OPEN copyOption (COMMA copyOption)* CLOSE | copyWord*)                     # copy
    | with? DELETE FROM path alias? (WHERE expression)?                             # delete
    | with? UPDATE path alias? SET assignment (COMMA assignment)* (WHERE expression)? # update
    | with? MERGE INTO path alias? USING source ON expression mergeClause+          # merge
    | TRUNCATE TABLE? path partition?                                               # truncate
    | ALTER TABLE path DROP ifExists? partition (COMMA partition)* PURGE?           # dropPartition
    | OPTIMIZE TABLE? path                                                          # optimize
    | VACUUM                                                                        # vacuum
    | ANALYZE TABLE path partition? COMPUTE STATISTICS
        (NOSCAN | FOR ALL COLUMNS | FOR COLUMNS anyName (COMMA anyName)*)?          # analyze
    | CREATE STATS ifNotExists? targets (WITH (FULLSCAN | SAMPLE sampleSize* | sampleSize+))?  # createStats
    | DROP STATS targets                                                            # dropStats
    | SHOW (STATS | COLUMN_STATS) targets                                           # showStats
    | SHOW SCHEMAS (LIKE? STRING)?                                                  # showSchemas
    | SHOW (TABLES | VIEWS) ((FROM | IN) anyName)? (LIKE? STRING)?                  # showTables
    | SHOW (ALL | kind=WORD)? FUNCTIONS (LIKE? STRING)?                             # showFunctions
    | SHOW COLUMNS (FROM | IN) table=anyName (FROM | IN) schema=anyName             # showColumns
    | SHOW (aspect=(COLUMNS | FILES | PARTITIONS | TBLPROPERTIES) (FROM | IN)? | aspect=CREATE TABLE
        | aspect=(PRIMARY | FOREIGN) KEY (FROM | IN) | aspect=NOT NULL (FROM | IN)) path  # show
    | (DESC | DESCRIBE) (TABLE? (EXTENDED | FORMATTED)? path | QUERY? query)        # describe
    ;

ifExists: IF EXISTS;
ifNotExists: IF NOT EXISTS;

viewColumns: OPEN anyName (COMMENT STRING)? (COMMA anyName (COMMENT STRING)?)* CLOSE;
insertion: INSERT (INTO | OVERWRITE) TABLE? path partition? (nameList | BY NAME)? query;

tableElement: tableKey | column;
column: anyName type columnClause*;
columnClause: NOT? NULL | COMMENT STRING | (CONSTRAINT anyName)? (PRIMARY KEY | UNIQUE | parentKey) trust;
tableKey: (CONSTRAINT anyName)? ((PRIMARY KEY | UNIQUE) nameList | FOREIGN KEY nameList parentKey) trust;
parentKey: REFERENCES path nameList?;
trust: (NOT? ENFORCED)? (RELY | NORELY)?;

tableClause
    : (USING | STORED AS) anyName                                                   # formatClause
    | optionList                                                                    # optionsClause
    | LOCATION string                                                               # locationClause
    | PARTITIONED BY OPEN partitionColumn (COMMA partitionColumn)* CLOSE            # partitionClause
    | layout                                                                        # layoutClause
    | COMMENT STRING                                                                # commentClause
    | TBLPROPERTIES pairs                                                           # propertiesClause
    | WITH pairs                                                                    # storageClause
    ;

partitionColumn: column | anyName;

layout
    : CLUSTERED BY nameList sortedBy? INTO NUMBER BUCKETS
    | (DISTRIBUTE | DISTRIBUTED) BY HASH nameList sortedBy? (INTO NUMBER BUCKETS | BUCKETS NUMBER)?
    | (DISTRIBUTE | DISTRIBUTED) BY REPLICATION
    | NOT CLUSTERED
    ;

sortedBy: SORTED BY OPEN anyName ASC? (COMMA anyName ASC?)* CLOSE;

alteration
    : ADD tableKey                                                                  # addKey
    | ADD (COLUMN | COLUMNS)? (column (COMMA column)* | OPEN column (COMMA column)* CLOSE)  # addColumns
    | DROP CONSTRAINT ifExists? anyName                                             # dropKey
    | SET TBLPROPERTIES? pairs                                                      # setProperties
    | UNSET TBLPROPERTIES ifExists? OPEN STRING (COMMA STRING)* CLOSE               # unsetProperties
    ;

optionList: OPTIONS pairs;
pairs: OPEN option (COMMA option)* CLOSE;
option: (path | key=STRING) EQUAL? optionValue;
optionValue: STRING | NUMBER | anyName;

partition: PARTITION OPEN partitionValue (COMMA partitionValue)* CLOSE;
partitionValue: anyName (EQUAL expression)?;

assignment: path EQUAL expression;

mergeClause
    : WHEN (MATCHED | NOT MATCHED BY SOURCE) (AND condition=expression)? THEN
        (DELETE | UPDATE SET (STAR | assignment (COMMA assignment)*))
    | WHEN NOT MATCHED (BY TARGET)? (AND condition=expression)? THEN
        INSERT (STAR | nameList? VALUES OPEN inserted+=expression (COMMA inserted+=expression)* CLOSE)
    ;

copyOption: anyName optionValue?;
copyWord: (WORD | ESCAPE | NULL) (AS? STRING)?;

targets: ALL | name DOT STAR | path nameList?;
sampleSize: NUMBER (ROWS | RATIO);
