package dev.troupe;

import dev.troupe.types.StructType;
import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the values that a typed call's function takes from the columns of rows. It travels with that function. */
final class TypedValues implements Serializable {
    private static final long serialVersionUID = 1L;

    private record Reading(StructType columns, Function<Row, Object> decoder) {}

    private final Class<?> type;
    private final String columns;
    private transient @Nullable Reading reading;

    TypedValues(Class<?> type, StructType columns) {
        this.type = type;
        this.columns = columns.sql();
    }

    int width() {
        return reading().columns().size();
    }

    /** The caller may use the array again, though the user may keep a row. */
    Object of(@Nullable Object[] row) {
        Reading own = reading();
        return own.decoder().apply(new Row(own.columns(), type == Row.class ? row.clone() : row));
    }

    private Reading reading() {
        if (reading == null) {
            StructType schema = StructType.fromDDL(columns);
            reading = new Reading(schema, Decoders.ofRows(type, schema));
        }
        return reading;
    }
}
