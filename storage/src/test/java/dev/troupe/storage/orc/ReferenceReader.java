package dev.troupe.storage.orc;

import dev.troupe.columnar.vector.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.jspecify.annotations.Nullable;

/** Reads files with orc-core, into the forms that {@link ReferenceWriter} takes. */
final class ReferenceReader {
    private ReferenceReader() {}

    static List<List<@Nullable Object>> columns(Path file) {
        try (Reader reader = OrcFile.createReader(
                        new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(new Configuration(false)));
                RecordReader rows = reader.rows()) {
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            List<List<@Nullable Object>> columns = Stream.<List<@Nullable Object>>generate(ArrayList::new)
                    .limit(batch.numCols)
                    .toList();
            while (rows.nextBatch(batch)) {
                for (int i = 0; i < batch.numCols; i++) {
                    columns.get(i).addAll(values(batch.cols[i], 0, batch.size));
                }
            }
            return columns;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<@Nullable Object> values(ColumnVector vector, long from, long count) {
        return IntStream.range((int) from, (int) (from + count))
                .<@Nullable Object>mapToObj(row -> value(vector, row))
                .toList();
    }

    private static @Nullable Object value(ColumnVector vector, int position) {
        int row = vector.isRepeating ? 0 : position;
        if (!vector.noNulls && vector.isNull[row]) {
            return null;
        }
        return switch (vector) {
            case ListColumnVector lists -> values(lists.child, lists.offsets[row], lists.lengths[row]);
            case MapColumnVector maps ->
                IntStream.range((int) maps.offsets[row], (int) (maps.offsets[row] + maps.lengths[row]))
                        .mapToObj(i -> Arrays.asList(value(maps.keys, i), value(maps.values, i)))
                        .toList();
            case StructColumnVector structs ->
                Arrays.stream(structs.fields)
                        .map(field -> value(field, position))
                        .toList();
            case UnionColumnVector unions ->
                IntStream.range(0, unions.fields.length)
                        .mapToObj(tag -> tag == unions.tags[row] ? value(unions.fields[tag], position) : null)
                        .toList();
            case LongColumnVector longs -> longs.vector[row];
            case DoubleColumnVector doubles -> doubles.vector[row];
            case DecimalColumnVector decimals ->
                decimals.vector[row].getHiveDecimal().bigDecimalValue().setScale(decimals.scale);
            case BytesColumnVector strings ->
                new Bytes(
                        strings.length[row] == 0
                                ? new byte[0]
                                : Arrays.copyOfRange(
                                        strings.vector[row],
                                        strings.start[row],
                                        strings.start[row] + strings.length[row]));
            case TimestampColumnVector times ->
                Math.floorDiv(times.time[row], 1000) * 1_000_000 + times.nanos[row] / 1000;
            default -> throw new IllegalArgumentException(vector.type.toString());
        };
    }
}
