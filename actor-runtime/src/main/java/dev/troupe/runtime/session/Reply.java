package dev.troupe.runtime.session;

import dev.troupe.Row;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few rows that a command answers with. */
record Reply(StructType schema, List<Row> rows) {
    /** A reply with these columns, to which {@link #row} adds rows. */
    static Reply of(StructField... columns) {
        return new Reply(StructType.of(columns), new ArrayList<>());
    }

    static Reply nothing() {
        return of();
    }

    Reply row(@Nullable Object... values) {
        rows.add(new Row(schema, values));
        return this;
    }
}
