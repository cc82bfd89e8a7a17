package dev.troupe.types;

/** The types that take no parameters. */
public enum Primitive implements DataType {
    /** The type of a bare {@code NULL}. */
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    /** An instant, shown in the session's time zone. */
    TIMESTAMP,
    /** A date and a time of day in no zone. */
    TIMESTAMP_NTZ;

    @Override
    public String sql() {
        return name();
    }
}
