package dev.troupe.storage.orc;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.storage.cache.ColumnCache;
import dev.troupe.storage.orc.column.ColumnReader;
import dev.troupe.storage.orc.column.SharedDictionaries;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One scan of some ORC files, and what its readers share. */
final class OrcScan implements BatchSource {
    private final OrcFormat format;
    private final ScanRequest request;
    private final Reservation memory;
    private final WorkShares work;
    private final SharedDictionaries dictionaries;
    private final ColumnCache cache;
    private final long number;
    private final List<ScanReader> readers = new ArrayList<>();

    OrcScan(OrcFormat format, ColumnCache cache, ScanRequest request, List<Split.FileRows> splits, Reservation memory) {
        this.format = format;
        this.cache = cache;
        this.number = cache.nextScan();
        this.request = request;
        this.memory = memory.child("scan of ORC files");
        this.work = new WorkShares(splits);
        this.dictionaries = new SharedDictionaries(this.memory);
    }

    @Override
    public synchronized Reader newReader() {
        ScanReader reader = new ScanReader(this, request, work.newShare());
        readers.add(reader);
        return reader;
    }

    @Override
    public int usefulReaders() {
        return work.usefulReaders();
    }

    @Override
    public synchronized void close() {
        try (memory) {
            readers.forEach(ScanReader::close);
        }
    }

    OrcFile open(FileIdentity file) {
        return format.open(file, memory);
    }

    ColumnReader reader(OrcFile file, Stripe stripe, BoundColumn column, @Nullable Dictionary known) {
        return new ColumnReader(file, stripe, column, dictionaries, known);
    }

    ColumnCache.@Nullable Shelf shelf(OrcFile file, Stripe stripe, BoundColumn column) {
        return cache.shelf(
                new ColumnCache.Key(
                        file.identity(), stripe.number(), column.stored().id(), column.type()),
                Math.ceilDiv(stripe.rowCount(), file.footer().groupRows()),
                number);
    }
}
