package dev.troupe.types;

/** {@code CHAR(n)} or {@code VARCHAR(n)}. Only stored columns have these types; queries see {@code STRING}. */
public record CharType(int length, boolean varying) implements DataType {
    @Override
    public String sql() {
        return (varying ? "VARCHAR(" : "CHAR(") + length + ")";
    }
}
