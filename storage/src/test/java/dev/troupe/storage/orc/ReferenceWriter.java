package dev.troupe.storage.orc;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** Writes files with orc-core, the reference that Troupe's decoders are tested against. */
final class ReferenceWriter {
    static final int GROUP_ROWS = 1000;

    private final TypeDescription schema;
    private final Configuration configuration = new Configuration(false);
    private UnaryOperator<OrcFile.WriterOptions> options = UnaryOperator.identity();
    private TypeDescription.RowBatchVersion vectors = TypeDescription.RowBatchVersion.ORIGINAL;
    private int stripeRows = Integer.MAX_VALUE;

    /** A writer of {@code fields}, such as {@code a:int,b:string}. */
    ReferenceWriter(String fields) {
        this(TypeDescription.fromString("struct<" + fields + ">"));
    }

    ReferenceWriter(TypeDescription schema) {
        this.schema = schema;
    }

    ReferenceWriter options(UnaryOperator<OrcFile.WriterOptions> change) {
        options = change;
        return this;
    }

    ReferenceWriter stripeRows(int rows) {
        stripeRows = rows;
        return this;
    }

    ReferenceWriter dictionaries(boolean always) {
        OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(configuration, always ? 1 : 0);
        return this;
    }

    /** Gives all decimals of up to 18 digits their column's scale. Otherwise their trailing zeros are dropped. */
    ReferenceWriter fixedScales() {
        vectors = TypeDescription.RowBatchVersion.USE_DECIMAL64;
        return this;
    }

    /** Values are in the engine's form; a timestamp may also be a {@link Timestamp}. */
    FileIdentity write(Path file, List<?>... columns) {
        OrcFile.WriterOptions settings = options.apply(OrcFile.writerOptions(configuration)
                .setSchema(schema)
                .rowIndexStride(GROUP_ROWS)
                .blockPadding(false));
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.physicalWriter(
                    new PhysicalFsWriter(new FSDataOutputStream(out, null), settings, new WriterEncryptionVariant[0]));
            try (WriterImpl writer = new WriterImpl(null, new org.apache.hadoop.fs.Path(file.toUri()), settings)) {
                VectorizedRowBatch batch = schema.createRowBatch(vectors, GROUP_ROWS);
                for (int row = 0; row < columns[0].size(); ) {
                    for (int i = 0; i < columns.length; i++) {
                        set(batch.cols[i], batch.size, columns[i].get(row));
                    }
                    batch.size++;
                    row++;
                    if (batch.size == GROUP_ROWS || row % stripeRows == 0 || row == columns[0].size()) {
                        writer.addRowBatch(batch);
                        batch.reset();
                    }
                    if (row % stripeRows == 0) {
                        writer.writeIntermediateFooter();
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Scans.identity(file);
    }

    private static void append(ColumnVector vector, int row, @Nullable Object value) {
        if (row == vector.isNull.length) {
            vector.ensureSize(2 * row, true);
        }
        set(vector, row, value);
    }

    private static void set(ColumnVector vector, int row, @Nullable Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
            return;
        }
        switch (vector) {
            case MultiValuedColumnVector ranges -> {
                ranges.offsets[row] = ranges.childCount;
                ranges.lengths[row] = ((List<?>) value).size();
                for (Object element : (List<?>) value) {
                    if (ranges instanceof MapColumnVector maps) {
                        append(maps.keys, maps.childCount, ((List<?>) element).getFirst());
                        append(maps.values, maps.childCount, ((List<?>) element).getLast());
                    } else {
                        append(((ListColumnVector) ranges).child, ranges.childCount, element);
                    }
                    ranges.childCount++;
                }
            }
            case StructColumnVector structs -> {
                for (int i = 0; i < structs.fields.length; i++) {
                    set(structs.fields[i], row, ((List<?>) value).get(i));
                }
            }
            case UnionColumnVector unions -> {
                unions.tags[row] = ((List<?>) value).getFirst() == null ? 1 : 0;
                set(unions.fields[unions.tags[row]], row, ((List<?>) value).get(unions.tags[row]));
            }
            case Decimal64ColumnVector decimals ->
                decimals.vector[row] = ((BigDecimal) value).unscaledValue().longValueExact();
            case LongColumnVector longs -> longs.vector[row] = (Long) value;
            case DoubleColumnVector doubles -> doubles.vector[row] = (Double) value;
            case DecimalColumnVector decimals -> decimals.vector[row].set(HiveDecimal.create((BigDecimal) value));
            case BytesColumnVector strings ->
                strings.setRef(row, ((Bytes) value).array(), 0, ((Bytes) value).array().length);
            case TimestampColumnVector times ->
                times.set(
                        row,
                        value instanceof Long micros
                                ? Timestamp.from(Instant.EPOCH.plus(micros, ChronoUnit.MICROS))
                                : (Timestamp) value);
            default -> throw new IllegalArgumentException(vector.type.toString());
        }
    }
}
