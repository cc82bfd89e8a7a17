package dev.troupe.storage.table;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Values in the form that {@link dev.troupe.columnar.vector.Values} describes, as text that reads back exactly. */
public final class ValueText {
    private ValueText() {}

    /** A number as it is, and bytes percent-encoded, since they need not be UTF-8. */
    public static String format(Object value) {
        return value instanceof Bytes bytes
                ? URLEncoder.encode(new String(bytes.array(), StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1)
                : value.toString();
    }

    public static Object parse(String text, DataType type) {
        return switch (Lane.of(type)) {
            case LONG -> type instanceof DecimalType ? new BigDecimal(text) : Long.valueOf(text);
            case NESTED -> throw new IllegalArgumentException("A value of " + type.sql() + " is never kept as text");
            case DOUBLE -> Double.valueOf(text);
            case BYTES ->
                new Bytes(URLDecoder.decode(text, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.ISO_8859_1));
        };
    }
}
