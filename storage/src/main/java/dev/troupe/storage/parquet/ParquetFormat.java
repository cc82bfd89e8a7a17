package dev.troupe.storage.parquet;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.parquet.read.ParquetFile;
import dev.troupe.storage.parquet.write.ParquetFileWriter;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.storage.scan.ColumnarFile;
import dev.troupe.storage.scan.ColumnarFormat;
import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.scan.ScanCaches;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import java.util.TimeZone;

/** One node's reader and writer of Parquet files. Thread-safe. */
public final class ParquetFormat extends ColumnarFormat {
    /** Fixed, since cached timestamps depend on it. */
    private final TimeZone zone = TimeZone.getDefault();

    public ParquetFormat(FileStore store, ScanCaches caches) {
        super(store, caches);
    }

    @Override
    public String extension(FileSpec spec) {
        return ParquetFileWriter.extension(spec.storedSchema(), new FormatOptions(spec.options()));
    }

    @Override
    public FormatWriter newWriter(FileSpec spec, NewFile file, long bufferBytes, Reservation memory) {
        return new ParquetFileWriter(file, spec.storedSchema(), new FormatOptions(spec.options()), bufferBytes, memory);
    }

    @Override
    protected ColumnarFile open(FileIdentity file, ByteSource source, MetadataCache metadata, Buffers buffers) {
        return ParquetFile.open(file, source, metadata, buffers, zone);
    }
}
