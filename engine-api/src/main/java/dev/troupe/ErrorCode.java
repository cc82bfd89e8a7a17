package dev.troupe;

/** The stable name and SQLSTATE of each kind of failure. Where Spark has the same failure, the name is Spark's. */
public enum ErrorCode {
    PARSE_SYNTAX_ERROR("42601"),
    UNBOUND_SQL_PARAMETER("42P02"),
    UNRESOLVED_COLUMN("42703"),
    UNRESOLVED_ROUTINE("42883"),
    AMBIGUOUS_REFERENCE("42704"),
    COLUMN_ALREADY_EXISTS("42711"),
    DATATYPE_MISMATCH("42K09"),
    WRONG_NUM_ARGS("42605"),
    NUM_COLUMNS_MISMATCH("42826"),
    MISSING_AGGREGATION("42803"),
    /** A query that parses, but breaks a rule of SQL that has no code of its own. */
    INVALID_QUERY("42000"),
    INVALID_PARAMETER_VALUE("22023"),
    UNSUPPORTED_FEATURE("0A000"),

    SCHEMA_NOT_FOUND("42704"),
    SCHEMA_ALREADY_EXISTS("42P06"),
    SCHEMA_NOT_EMPTY("2BP01"),
    TABLE_OR_VIEW_NOT_FOUND("42P01"),
    TABLE_OR_VIEW_ALREADY_EXISTS("42P07"),
    /** A definition or an alteration that a table cannot have. */
    INVALID_TABLE_DEFINITION("42P16"),
    INSERT_COLUMN_ARITY_MISMATCH("21S01"),
    INCOMPATIBLE_DATA_FOR_TABLE("KD000"),
    NOT_NULL_ASSERT_VIOLATION("23502"),
    EXCEED_LIMIT_LENGTH("54006"),
    UNIQUE_VIOLATION("23505"),
    FOREIGN_KEY_VIOLATION("23503"),
    /** Another writer changed what a statement had built on. */
    CONCURRENT_MODIFICATION("40001"),
    /** A commit failed in a way that does not tell whether it took effect. */
    COMMIT_UNCERTAIN("40003"),
    PATH_NOT_FOUND("42K03"),
    PATH_ALREADY_EXISTS("42K04"),
    UNABLE_TO_INFER_SCHEMA("42KD9"),
    FAILED_READ_FILE("KD001"),
    FAILED_WRITE_FILE("58030"),
    /** Another database, or its driver, has reported a failure. */
    FAILED_JDBC("HV000"),
    UNSUPPORTED_FORMAT_VERSION("0A000"),

    UNKNOWN_SETTING("42K0I"),
    INVALID_SETTING_VALUE("22022"),

    ARITHMETIC_OVERFLOW("22003"),
    NUMERIC_VALUE_OUT_OF_RANGE("22003"),
    DATETIME_OVERFLOW("22008"),
    CAST_OVERFLOW("22003"),
    CAST_INVALID_INPUT("22018"),
    CANNOT_PARSE_TIMESTAMP("22007"),
    CONVERSION_INVALID_INPUT("22018"),
    INVALID_FORMAT("42601"),
    USER_RAISED_EXCEPTION("P0001"),
    DIVIDE_BY_ZERO("22012"),
    FIELD_NOT_FOUND("42704"),
    INVALID_ARRAY_INDEX("22003"),
    INVALID_INDEX_OF_ZERO("22003"),
    NULL_MAP_KEY("2200E"),
    DUPLICATED_MAP_KEY("23505"),
    SCALAR_SUBQUERY_TOO_MANY_ROWS("21000"),

    /** The user's own code has thrown, or could not be loaded. */
    FAILED_EXECUTE_UDF("39000"),
    NOT_SERIALIZABLE("42K0E"),
    LIMIT_EXCEEDED("54000"),
    OUT_OF_MEMORY("53200"),
    /** What does not fit in memory could not be kept on disk either. */
    SPILL_FAILED("53100"),
    QUERY_CANCELLED("57014"),
    QUERY_TIMEOUT("57014"),
    /** The admission queue is full. */
    TOO_MANY_QUERIES("53400"),
    SESSION_CLOSED("08003"),
    CONNECTION_FAILED("08001"),
    AUTHENTICATION_FAILED("28000"),
    JOB_NOT_FOUND("42704"),
    /** No worker is up, or one was lost while it held part of the query. */
    WORKER_UNAVAILABLE("58000"),
    /** A fault in Troupe, never in the query. */
    INTERNAL_ERROR("XX000");

    private final String sqlState;

    ErrorCode(String sqlState) {
        this.sqlState = sqlState;
    }

    public String sqlState() {
        return sqlState;
    }
}
