package dev.troupe.storage.orc;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.write.OrcFileWriter;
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

/** One node's reader and writer of ORC files. Thread-safe. */
public final class OrcFormat extends ColumnarFormat {
    /** Fixed, since cached timestamps depend on it. */
    private final TimeZone zone = TimeZone.getDefault();

    public OrcFormat(FileStore store, ScanCaches caches) {
        super(store, caches);
    }

    @Override
    public String extension(FileSpec spec) {
        FormatOptions options = new FormatOptions(spec.options());
        OrcFileWriter.check(spec.storedSchema(), options);
        return OrcFileWriter.extension(options);
    }

    @Override
    public FormatWriter newWriter(FileSpec spec, NewFile file, long bufferBytes, Reservation memory) {
        return new OrcFileWriter(file, spec.storedSchema(), new FormatOptions(spec.options()), bufferBytes, memory);
    }

    @Override
    protected ColumnarFile open(FileIdentity file, ByteSource source, MetadataCache metadata, Buffers buffers) {
        return new ScannedFile(new OrcFile(file, source, metadata, buffers, zone));
    }
}
