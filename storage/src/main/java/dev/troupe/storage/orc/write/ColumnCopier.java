package dev.troupe.storage.orc.write;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.StructField;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Puts one column's vectors into the form that orc-core's writer takes. */
final class ColumnCopier {
    private static final int MICROS_PER_MILLI = 1000;
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private final StructField field;
    private final ColumnVector target;
    private final List<ColumnCopier> children;
    private final Elements elements = new Elements();
    private final Scratch scratch = new Scratch();
    private final ByteBuffer wideValue = ByteBuffer.allocate(2 * Long.BYTES);

    ColumnCopier(StructField field, ColumnVector target) {
        this.field = field;
        this.target = target;
        List<ColumnVector> parts = switch (target) {
            case ListColumnVector lists -> List.of(lists.child);
            case MapColumnVector maps -> List.of(maps.keys, maps.values);
            case StructColumnVector structs -> List.of(structs.fields);
            default -> List.of();
        };
        children = IntStream.range(0, parts.size())
                .mapToObj(i -> new ColumnCopier(
                        new StructField(
                                field.name(), field.dataType().children().get(i)),
                        parts.get(i)))
                .toList();
        if (target instanceof DateColumnVector dates) {
            dates.setUsingProlepticCalendar(true);
        } else if (target instanceof TimestampColumnVector times) {
            times.setUsingProlepticCalendar(true);
        }
    }

    /** The target has room for {@code count} rows. Strings are not copied: it borrows them. */
    void copy(Vector source, int count) {
        boolean[] nulls = source.nulls();
        target.noNulls = nulls == null;
        if (nulls != null) {
            System.arraycopy(nulls, 0, target.isNull, 0, count);
        } else {
            Arrays.fill(target.isNull, 0, count, false);
        }
        switch (target) {
            case LongColumnVector longs -> System.arraycopy(((LongVector) source).values(), 0, longs.vector, 0, count);
            case DoubleColumnVector doubles ->
                System.arraycopy(((DoubleVector) source).values(), 0, doubles.vector, 0, count);
            case BytesColumnVector bytes -> copyBytes(Vectors.flat(source, count, scratch), count, bytes);
            case DecimalColumnVector decimals -> copyDecimals(Vectors.wide(source, count, scratch), count, decimals);
            case TimestampColumnVector times -> copyTimestamps((LongVector) source, count, times);
            case MultiValuedColumnVector ranges -> copyRanges(elements.of((ArrayVector) source, count), count, ranges);
            case StructColumnVector _ -> {
                for (int i = 0; i < children.size(); i++) {
                    children.get(i).copy(((StructVector) source).field(i, count, scratch.child(i)), count);
                }
            }
            default -> throw new IllegalStateException("No column is stored as " + target.type);
        }
    }

    private void copyRanges(ArrayVector source, int count, MultiValuedColumnVector ranges) {
        for (int i = 0; i < count; i++) {
            ranges.offsets[i] = source.starts()[i];
            ranges.lengths[i] = source.length(i);
        }
        ranges.childCount = elements.size();
        List<Vector> parts = ranges instanceof MapColumnVector
                ? List.of(source.keys(), source.values())
                : List.of(source.elements());
        for (int i = 0; i < parts.size(); i++) {
            children.get(i).target.ensureSize(ranges.childCount, false);
            children.get(i).copy(parts.get(i), ranges.childCount);
        }
    }

    private static void copyBytes(BytesVector source, int count, BytesColumnVector bytes) {
        for (int i = 0; i < count; i++) {
            bytes.setRef(i, source.data(), source.starts()[i], source.ends()[i] - source.starts()[i]);
        }
    }

    private void copyDecimals(WideVector source, int count, DecimalColumnVector decimals) {
        for (int i = 0; i < count; i++) {
            if (!source.isNull(i)) {
                wideValue.putLong(0, source.highs()[i]).putLong(Long.BYTES, source.lows()[i]);
                decimals.vector[i].setFromBigIntegerBytesAndScale(wideValue.array(), decimals.scale);
            }
        }
    }

    private void copyTimestamps(LongVector source, int count, TimestampColumnVector times) {
        for (int i = 0; i < count; i++) {
            long micros = source.values()[i];
            if (micros < 0 && micros >= MICROS_PER_MILLI - MICROS_PER_SECOND && !source.isNull(i)) {
                // ORC rounds seconds towards zero, so this second has the same bytes as the one after it.
                throw new TroupeException(
                        ErrorCode.DATETIME_OVERFLOW,
                        "The column `%s` holds %s. ORC would read a fraction of the last second of 1969 back one second late. Store it as TIMESTAMP_NTZ."
                                .formatted(field.name(), Values.toExternal(micros, field.dataType())));
            }
            times.time[i] = Math.floorDiv(micros, MICROS_PER_MILLI);
            times.nanos[i] = Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
        }
    }
}
