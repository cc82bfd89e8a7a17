package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How readers share a scan, and what it reads and keeps. */
class ScanTest {
    @Test
    void cachesNoDictionaryForAGroupOfNulls(@TempDir Path folder) {
        List<Bytes> values = new ArrayList<>(Collections.nCopies(ReferenceWriter.GROUP_ROWS, null));
        values.addAll(Collections.nCopies(ReferenceWriter.GROUP_ROWS, Bytes.of("x")));
        FileIdentity file = new ReferenceWriter("a:string").dictionaries(true).write(folder.resolve("f"), values);
        ScanRequest request = new ScanRequest(List.of(new StructField("a", Primitive.STRING)), Map.of(), 300);
        try (Scans cached = new Scans(1 << 20)) {
            cached.read(request, List.of(new Split.FileRows(file, 0, ReferenceWriter.GROUP_ROWS)));

            assertThat(cached.read(file, 0)).isEqualTo(values);
        }
    }

    private static final StructField NUMBER = new StructField("a", Primitive.BIGINT);
    private static final ScanRequest REQUEST = new ScanRequest(List.of(NUMBER), Map.of(), 700);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {0, 1000, 7001})
    void everyRowGoesToExactlyOneReader(int stride) {
        ReferenceWriter writer =
                new ReferenceWriter("a:bigint").stripeRows(110_500).options(options -> options.rowIndexStride(stride));
        List<FileIdentity> files = List.of(
                writer.write(directory.resolve("large"), Scans.numbers(0, 150_000)),
                writer.write(directory.resolve("tiny"), Scans.numbers(150_000, 150_001)),
                writer.write(directory.resolve("small"), Scans.numbers(150_001, 180_000)));
        try (Scans scans = new Scans(1 << 24);
                Reservation memory = scans.budget.open("test")) {
            List<Split.FileRows> splits =
                    files.stream().flatMap(file -> splits(scans, file).stream()).toList();
            for (int seed = 0; seed < 4; seed++) {
                try (BatchSource source = scans.format.scan(REQUEST, splits, memory)) {
                    assertThat(source.usefulReaders()).isGreaterThan(4);
                    assertThat(takeTurns(source, 2 + seed, new Random(seed)))
                            .isEqualTo(LongStream.range(0, 180_000).toArray());
                }
            }
        }
    }

    @Test
    void threadsShareDictionariesAndTheCache() throws Exception {
        List<Bytes> values = IntStream.range(0, 100_000)
                .mapToObj(i -> Bytes.of("value " + i % 5000))
                .toList();
        FileIdentity file = new ReferenceWriter("a:string").dictionaries(true).write(directory.resolve("f"), values);
        ScanRequest request = new ScanRequest(List.of(new StructField("a", Primitive.STRING)), Map.of(), 700);
        for (long cacheBytes : new long[] {0, 200_000, 1 << 24}) {
            try (Scans scans = new Scans(cacheBytes);
                    Reservation memory = scans.budget.open("test");
                    BatchSource source = scans.format.scan(request, splits(scans, file), memory);
                    ExecutorService threads = Executors.newFixedThreadPool(4)) {
                Callable<List<Object>> drain = () -> Scans.drain(source.newReader(), Primitive.STRING);
                Map<Object, Integer> counts = new HashMap<>();
                for (Future<List<Object>> result : threads.invokeAll(Collections.nCopies(4, drain))) {
                    result.get().forEach(value -> counts.merge(value, 1, Integer::sum));
                }
                assertThat(counts.keySet()).isEqualTo(new HashSet<>(values));
                assertThat(counts.values()).containsOnly(20);
                assertThat(memory.bytes()).isZero();
            }
        }
    }

    @Test
    void cachedColumnsAndUnwantedOnesNeedNoFile() throws IOException {
        FileIdentity file = new ReferenceWriter("a:bigint,b:int")
                .write(directory.resolve("f"), Scans.numbers(0, 2500), Scans.numbers(0, 2500));
        try (Scans scans = new Scans(1 << 20)) {
            scans.read(file, 0);
            Files.delete(Path.of(file.path()));

            ScanRequest both = new ScanRequest(List.of(NUMBER, new StructField("b", Primitive.INT)), Map.of(), 700);
            assertThat(scans.read(both, splits(scans, file))).isEqualTo(Scans.numbers(0, 2500));
        }
    }

    @Test
    void aSampleStopsAtItsEndAndIsNotCached() {
        FileIdentity file = new ReferenceWriter("a:bigint").write(directory.resolve("f"), Scans.numbers(0, 5000));
        try (Scans scans = new Scans(1 << 20)) {
            assertThat(scans.read(REQUEST, List.of(new Split.FileRows(file, 3000, 10))))
                    .isEqualTo(Scans.numbers(3000, 3010));
            assertThat(scans.budget.reserved()).isZero();
        }
    }

    @Test
    void aScanThatIsAbandonedGivesItsMemoryBack() {
        FileIdentity file = new ReferenceWriter("a:bigint").write(directory.resolve("f"), Scans.numbers(0, 5000));
        try (Scans scans = new Scans(0);
                Reservation memory = scans.budget.open("test")) {
            try (BatchSource source = scans.format.scan(REQUEST, splits(scans, file), memory)) {
                assertThat(source.usefulReaders()).isOne();
                ((Poll.Ready) source.newReader().poll()).batch().column(0);
                assertThat(memory.bytes()).isPositive();
            }
            assertThat(memory.bytes()).isZero();
        }
    }

    private static List<Split.FileRows> splits(Scans scans, FileIdentity file) {
        return scans.format.splits(file, List.of(), Map.of());
    }

    /** All values in order, from readers that are polled at random. Each of them must get a part. */
    private static long[] takeTurns(BatchSource source, int count, Random random) {
        List<BatchSource.Reader> readers =
                Stream.generate(source::newReader).limit(count).collect(Collectors.toCollection(ArrayList::new));
        Set<BatchSource.Reader> served = new HashSet<>();
        LongStream.Builder values = LongStream.builder();
        while (!readers.isEmpty()) {
            BatchSource.Reader reader = readers.get(random.nextInt(readers.size()));
            if (reader.poll() instanceof Poll.Ready(Batch batch)) {
                Arrays.stream(((LongVector) batch.column(0)).values(), 0, batch.size())
                        .forEach(values);
                served.add(reader);
            } else {
                readers.remove(reader);
            }
        }
        assertThat(served).hasSize(count);
        return values.build().sorted().toArray();
    }
}
