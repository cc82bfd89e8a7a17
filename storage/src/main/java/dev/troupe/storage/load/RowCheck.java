package dev.troupe.storage.load;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.CharType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds rows to the NOT NULL, CHAR and VARCHAR of a table's columns, and pads CHAR. It belongs to one thread. */
final class RowCheck {
    private static final int LONGEST_SHOWN = 60;

    private final String table;
    private final StructType schema;
    private final List<Scratch> flat;
    private final List<Scratch> fitted;

    RowCheck(String table, StructType schema) {
        this.table = table;
        this.schema = schema;
        flat = Stream.generate(Scratch::new).limit(schema.size()).toList();
        fitted = Stream.generate(Scratch::new).limit(schema.size()).toList();
    }

    /** The rows as the table stores them, valid until the next call. */
    Batch apply(Batch batch) {
        List<Vector> columns = new ArrayList<>(schema.size());
        for (int i = 0; i < schema.size(); i++) {
            StructField field = schema.field(i);
            Vector column = batch.column(i);
            if (!field.nullable()) {
                requireNoNull(field, column.nulls(), batch.size());
            }
            columns.add(
                    field.dataType() instanceof CharType type
                            ? fit(
                                    field,
                                    type,
                                    Vectors.flat(column, batch.size(), flat.get(i)),
                                    batch.size(),
                                    fitted.get(i))
                            : column);
        }
        return Batch.of(batch.size(), columns);
    }

    private void requireNoNull(StructField field, boolean @Nullable [] nulls, int rows) {
        for (int row = 0; nulls != null && row < rows; row++) {
            if (nulls[row]) {
                throw new TroupeException(
                        ErrorCode.NOT_NULL_ASSERT_VIOLATION,
                        "The column `%s` of `%s` is NOT NULL, and a row has NULL there."
                                .formatted(field.name(), table));
            }
        }
    }

    /** As in Spark, a value may be too long by spaces, which are cut off. */
    private Vector fit(StructField field, CharType type, BytesVector values, int rows, Scratch out) {
        byte[] data = values.data();
        int[] starts = out.starts(rows);
        int[] ends = out.ends(rows);
        byte[] padded = out.bytes(0);
        int used = 0;
        for (int row = 0; row < rows; row++) {
            int start = values.starts()[row];
            int end = values.isNull(row) ? start : values.ends()[row];
            int excess =
                    type.varying() && end - start <= type.length() ? 0 : characters(data, start, end) - type.length();
            for (; excess > 0; excess--) {
                if (data[--end] != ' ') {
                    throw tooLong(field, String.valueOf(Values.get(values, row, type)));
                }
            }
            if (type.varying()) {
                starts[row] = start;
                ends[row] = end;
            } else {
                starts[row] = used;
                used = Math.addExact(used, end - start - excess);
                ends[row] = used;
                padded = out.bytes(used);
                System.arraycopy(data, start, padded, starts[row], end - start);
                Arrays.fill(padded, used + excess, used, (byte) ' ');
            }
        }
        return new BytesVector(type.varying() ? data : padded, starts, ends, values.nulls());
    }

    private static int characters(byte[] data, int start, int end) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += (data[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    private TroupeException tooLong(StructField field, String value) {
        return new TroupeException(
                ErrorCode.EXCEED_LIMIT_LENGTH,
                "'%s' is too long for the column `%s` of `%s`, which is %s."
                        .formatted(
                                value.length() > LONGEST_SHOWN ? value.substring(0, LONGEST_SHOWN) + "…" : value,
                                field.name(),
                                table,
                                field.dataType().sql()));
    }
}
