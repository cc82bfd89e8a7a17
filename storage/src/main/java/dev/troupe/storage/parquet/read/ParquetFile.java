package dev.troupe.storage.parquet.read;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.parquet.file.ParquetFooter;
import dev.troupe.storage.parquet.file.RowGroupSection;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.storage.scan.ColumnarFile;
import dev.troupe.storage.scan.ColumnarFile.Column;
import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.scan.StoredField;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** One thread's hold on a Parquet file. The file itself is opened only when something is asked for that is not cached. */
public record ParquetFile(
        FileIdentity identity, ByteSource source, ParquetFooter footer, MetadataCache metadata, Buffers buffers)
        implements ColumnarFile {
    /** A whole number of batches, and of the row groups of DuckDB. */
    private static final int GROUP_ROWS = 10_240;

    private record FooterKey(FileIdentity file) {}

    /** Old timestamps whose writer did not name its zone are taken to be in {@code zone}. */
    public static ParquetFile open(
            FileIdentity file, ByteSource source, MetadataCache metadata, Buffers buffers, TimeZone zone) {
        return new ParquetFile(
                file,
                source,
                metadata.get(
                        new FooterKey(file),
                        ParquetFooter.class,
                        () -> ParquetFooter.read(source, file.length(), zone, buffers.memory())),
                metadata,
                buffers);
    }

    @Override
    public StructType schema() {
        return new StructType(footer.columns().stream()
                .map(column -> new StructField(column.name(), typeOf(column)))
                .toList());
    }

    @Override
    public long rowCount() {
        return footer.rowCount();
    }

    @Override
    public List<RowGroupSection> sections() {
        return footer.sections();
    }

    @Override
    public int groupRows() {
        return GROUP_ROWS;
    }

    @Override
    public @Nullable Column column(StructField field) {
        List<Field> matches = footer.columnsByName().get(field.name().toLowerCase(Locale.ROOT));
        return matches == null
                ? null
                : new ParquetColumn(this, StoredField.choose(matches, field, this::typeOf, source), field.dataType());
    }

    private DataType typeOf(Field column) {
        DataType type = column.type();
        if (type == null) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "The column `%s` of %s has a Parquet type that Troupe cannot read, such as a decimal of more than 38 digits. Give a schema that leaves it out."
                            .formatted(column.name(), source.name()));
        }
        return type;
    }
}
