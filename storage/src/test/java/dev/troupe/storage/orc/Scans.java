package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.scan.ScanCaches;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.LocalStore;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An {@link OrcFormat} under test. Closing it checks that all memory came back. */
final class Scans implements AutoCloseable {
    final MemoryBudget budget = new MemoryBudget(1L << 28);
    final OrcFormat format;
    private final ScanCaches caches;

    Scans(long cacheBytes) {
        caches = ScanCaches.of(budget, cacheBytes);
        format = new OrcFormat(new LocalStore(), caches);
    }

    static FileIdentity identity(Path file) {
        try {
            return LocalFiles.identity(file, Files.readAttributes(file, BasicFileAttributes.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Long> numbers(int from, int to) {
        return LongStream.range(from, to).boxed().toList();
    }

    /** A column, as the type that the file gives it. */
    List<@Nullable Object> read(FileIdentity file, int column) {
        return read(file, format.summary(file).schema().field(column), Domain.ALL);
    }

    List<@Nullable Object> read(FileIdentity file, String name, DataType type) {
        return read(file, new StructField(name, type), Domain.ALL);
    }

    /** The values of the row groups that a scan for {@code domain} does not skip. */
    List<@Nullable Object> read(FileIdentity file, StructField field, Domain domain) {
        Map<Integer, Domain> domains = Map.of(0, domain);
        return read(new ScanRequest(List.of(field), domains, 300), format.splits(file, List.of(field), domains));
    }

    /** The first column of a scan. */
    List<@Nullable Object> read(ScanRequest request, List<Split.FileRows> splits) {
        try (Reservation memory = budget.open("test");
                BatchSource source = format.scan(request, splits, memory)) {
            List<@Nullable Object> values =
                    drain(source.newReader(), request.columns().getFirst().dataType());
            assertThat(memory.bytes()).isZero();
            return values;
        }
    }

    static List<@Nullable Object> drain(BatchSource.Reader reader, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        while (reader.poll() instanceof Poll.Ready(Batch batch)) {
            for (int row = 0; row < batch.size(); row++) {
                values.add(Values.get(batch.column(0), row, type));
            }
        }
        return values;
    }

    @Override
    public void close() {
        caches.close();
        assertThat(budget.reserved()).isZero();
    }
}
